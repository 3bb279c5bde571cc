"""Runs today's code or release 1.0, with this interpreter and its dependencies.

    with release() as old:
        Player("Ana", folder, enter=old.enter).run("host")

In the lab, put `old.enter` after the machine's own `enter`.
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
RELEASE_COMMIT = "3afd21f"


class MissingRelease(Exception):
    """The release cannot be taken from this checkout's history."""


class WrongCode(Exception):
    """A version's processes would import the package from somewhere else."""


@dataclass(frozen=True)
class Version:
    name: str
    root: Path
    """Holds its package, its docs and its frozen transcripts."""

    @property
    def enter(self) -> tuple[str, ...]:
        """Goes before a command, so that it and its children import this version.

        PYTHONPATH comes before what is installed, and PYTHONSAFEPATH keeps the working folder from
        coming before both. Bytecode is kept, as an installed package has it.
        """
        path = f"PYTHONPATH={self.root}", "PYTHONSAFEPATH=1"
        return "env", "-u", "PYTHONDONTWRITEBYTECODE", *path

    def check_import(self) -> None:
        program = "import bulbous_p2p.cli as cli; print(cli.__file__)"
        command = [*self.enter, sys.executable, "-c", program]
        found = subprocess.check_output(command, text=True).strip()
        if not Path(found).is_relative_to(self.root / "bulbous_p2p"):
            raise WrongCode(f"{self.name} should come from {self.root}, but imports {found}.")


TODAY = Version("today", CHECKOUT)


@contextmanager
def release(commit: str = RELEASE_COMMIT) -> Iterator[Version]:
    """Release 1.0, in a temporary folder."""
    command = ["git", "-C", str(CHECKOUT), "archive", "--format=zip", commit]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except FileNotFoundError:
        raise MissingRelease("Release 1.0 is taken from git, which is not installed.") from None
    except subprocess.CalledProcessError as error:
        raise MissingRelease(
            f"Git cannot give release 1.0, commit {commit} ({error.stderr.decode().strip()}).\n"
            "Use a clone with the whole history. In a shallow one, run: git fetch --unshallow"
        ) from None
    with tempfile.TemporaryDirectory(prefix="bulbous-1.0-") as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        version = Version("1.0", Path(folder).resolve())
        version.check_import()
        yield version
