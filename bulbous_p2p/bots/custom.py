"""Runs a bot that a user wrote, and explains its failures."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module, util
from pathlib import Path
from types import ModuleType
from typing import Any

from bulbous_p2p.engine.contract import Illegal, Move, View
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _


class CustomBot:
    """The class that `module:Class` or `file.py:Class` names, made with no arguments."""

    def __init__(self, name: str) -> None:
        self._name = name
        source, _colon, class_name = name.rpartition(":")
        self._file = Path(source).name if source.endswith(".py") else None
        with self._crashes_explained():
            module = _load(source, Path.cwd())
            self._file = module.__file__
            kind = getattr(module, class_name, None)
            if not isinstance(kind, type) or not callable(getattr(kind, "choose", None)):
                raise Problem(
                    _(
                        "{source} has no class {name} with a method choose(self, view).\n"
                        "Check the name after the colon."
                    ).format(source=source, name=repr(class_name))
                )
            self._bot = kind()

    def choose(self, view: View[Any]) -> Move:
        # It gets a copy, so that a slip such as sorting a list in place cannot change the game.
        own = View(view.state.copy(), view.seat, view.hand, dict(view.seals))
        with self._crashes_explained():
            move = self._bot.choose(own)
        if not _well_formed(move):
            raise Problem(
                _(
                    "The bot {name} returned {kind}, which is not a well-formed move.\n"
                    "Make it return one of view.moves()."
                ).format(name=self._name, kind=type(move).__name__)
            )
        assert isinstance(move, Move)
        try:
            view.check(move)
        except Illegal as illegal:
            raise Problem(
                _(
                    "The bot {name} made an illegal move. {reason}\n"
                    "Make it return one of view.moves()."
                ).format(name=self._name, reason=illegal.translated())
            ) from None
        return move

    @contextmanager
    def _crashes_explained(self) -> Iterator[None]:
        try:
            yield
        except Problem:
            raise
        except (Exception, SystemExit) as crash:
            raise Problem(
                _(
                    "The bot {name} crashed at {place}: {error}\nMend it, and run this again."
                ).format(
                    name=self._name,
                    place=self._place(crash),
                    error=f"{type(crash).__name__}: {crash}",
                )
            ) from None

    def _place(self, crash: BaseException) -> str:
        """The last line of the user's own code that ran."""
        if isinstance(crash, SyntaxError):
            return f"{crash.filename}:{crash.lineno}"
        frames = traceback.extract_tb(crash.__traceback__)
        own = [frame for frame in frames if self._file and frame.filename.endswith(self._file)]
        own = own or [frame for frame in frames if frame.name == "<module>"]
        return f"{own[-1].filename}:{own[-1].lineno}" if own else self._name


def _well_formed(move: object) -> bool:
    if not isinstance(move, Move) or not isinstance(move.secrets, tuple):
        return False
    return isinstance(move.verb, str) and all(
        isinstance(texts, tuple) and all(isinstance(text, str) for text in texts)
        for part in (move, *move.secrets)
        for texts in (getattr(part, "words", None), getattr(part, "cards", None))
    )


@cache
def _load(source: str, folder: Path) -> ModuleType:
    missing = Problem(
        _(
            "The bot's code, {source}, was not found.\n"
            "Run this from the folder that holds it, or give its path: folder/file.py:Class."
        ).format(source=repr(source))
    )
    if source.endswith(".py"):
        # Path.expanduser would raise for a user that does not exist.
        path = (folder / os.path.expanduser(source)).resolve()  # noqa: PTH111
        if not path.is_file():
            raise missing
        return _run_file(path)
    if not all(part.isidentifier() for part in source.split(".")):
        raise missing
    _look_in(folder)
    try:
        return import_module(source)
    except ModuleNotFoundError as error:
        if f"{source}.".startswith(f"{error.name}."):
            raise missing from None
        raise


def _run_file(path: Path) -> ModuleType:
    _look_in(path.parent)
    # Its own name could be that of a module in use, such as `random`.
    spec = util.spec_from_file_location(f"bulbous_bot_{path.stem}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _look_in(folder: Path) -> None:
    """Let imports find a folder's modules. It comes last, so it never hides an installed one."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
