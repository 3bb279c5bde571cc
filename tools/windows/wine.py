"""Installs Windows CPython with our dependencies, and runs it where it can reach only loopback."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tools.lab.namespaces import Namespace, Unavailable
from tools.versions import CHECKOUT

PYTHON = "3.11"
_DEBIAN = "apt-get install wine wine64 binutils-mingw-w64-x86-64"
_MINGW = "x86_64-w64-mingw32-"


def _program(name: str, remedy: str = _DEBIAN) -> str:
    if found := shutil.which(name, path=os.environ.get("PATH", "") + ":/usr/lib/wine"):
        return found
    raise Unavailable(f"{name} is not installed ({remedy})")


def _run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdin=subprocess.DEVNULL)


def _windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def install(folder: Path) -> None:
    """Does only what is missing. The package itself is imported from this checkout."""
    python, project = folder / "py", (CHECKOUT / "pyproject.toml").read_text(encoding="utf-8")
    if not (python / "python.exe").exists():
        micromamba = _program("micromamba", "it fetches conda-forge's Python for Windows")
        where = "--prefix", python, "--platform", "win-64", "--channel", "conda-forge"
        _run(micromamba, "create", "--yes", "--quiet", *where, f"python={PYTHON}")
    if not (python / "bcryptprimitives.dll").exists():
        _supply_process_prng(folder, python / "bcryptprimitives.dll")
    packages, stamp = folder / "packages", folder / "installed.toml"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != project:
        shutil.rmtree(packages, ignore_errors=True)
        wheels = "--platform", "win_amd64", "--only-binary=:all:", "--python-version", PYTHON
        pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *wheels
        # pip reads markers for Linux, so it would miss colorama, which pytest needs on Windows.
        _run(*pip, "--target", packages, f"{CHECKOUT}[test]", "colorama")
        shutil.rmtree(packages / "bulbous_p2p")  # its entry points stay
        stamp.write_text(project, encoding="utf-8")
    paths = "".join(f"{_windows_path(it)}\n" for it in (packages, CHECKOUT))
    (python / "Lib" / "site-packages" / "bulbous.pth").write_text(paths, encoding="utf-8")


def _supply_process_prng(folder: Path, library: Path) -> None:
    """Wine 8 lacks ProcessPrng, which Rust code such as cryptography's calls. RtlGenRandom does."""
    exports, empty = folder / "prng.def", folder / "empty.o"
    exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n", encoding="ascii")
    _run(_program(_MINGW + "as"), os.devnull, "-o", empty)
    _run(_program(_MINGW + "ld"), "--shared", "-e", "0", "-o", library, empty, exports)


@dataclass(frozen=True)
class Windows:
    namespace: Namespace
    python: tuple[str, ...]
    """Stands for `python.exe`, inside the namespace."""

    def call(self, *arguments: str, folder: Path | None = None) -> int:
        """Run Python, and return its status.

        Under Wine it cannot start with its output in a file, so we copy that from a pipe.
        """
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen([*self.python, *arguments], cwd=folder, **streams)

        def copy() -> None:
            while chunk := os.read(process.stdout.fileno(), 4096):
                os.write(1, chunk)

        (copier := threading.Thread(target=copy, daemon=True)).start()
        process.stdin.close()
        process.wait()
        copier.join(2)  # a process that it left behind may hold the pipe open
        return process.returncode


@contextmanager
def windows(folder: Path) -> Iterator[Windows]:
    """Wine's server makes every socket, so it must start in the namespace, and end with it."""
    wine, server = _program("wine64"), _program("wineserver")
    folder.mkdir(parents=True, exist_ok=True)
    prefix = folder / "prefix"
    settings = (
        *("env", "-u", "PYTHONDONTWRITEBYTECODE"),  # or each process would compile every library
        *(f"WINEPREFIX={prefix}", "WINEDEBUG=-all", "BULBOUS_INTERFACE=127.0.0.1"),
        f"WINEPATH={_windows_path(folder / 'py' / 'Library' / 'bin')}",
        # numpy needs Microsoft's C runtime, which conda-forge brings, and not Wine's.
        "WINEDLLOVERRIDES=mscoree,mshtml=;ucrtbase=n,b;winedbg.exe=d",
    )
    with FileLock(folder / "lock"), closing(Namespace()) as namespace:
        install(folder)
        namespace.run("ip link set lo multicast on")
        namespace.run("ip route add 224.0.0.0/4 dev lo")
        inside = (*namespace.enter, *settings)
        prefix.mkdir(exist_ok=True)
        _run(*inside, server, "--persistent")
        try:
            # This also starts Wine's services, which would otherwise inherit a player's pipe.
            _run(*inside, wine, "winecfg", "-v", "win10")
            yield Windows(namespace, (*inside, wine, str(folder / "py" / "python.exe")))
        finally:
            _run(*inside, server, "--kill")  # only the server of this prefix
