"""A command whose output cannot be written, or which is given nothing to read."""

import errno
import os
from pathlib import Path

import pytest

from bulbous_p2p.errors import Problem
from bulbous_p2p.ui.printing import PIPE_CLOSED, WRONG_USAGE, answering, named_or_piped


@pytest.mark.parametrize(("platform", "status"), [("win32", PIPE_CLOSED), ("linux", WRONG_USAGE)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, capsys, platform, status):
    with monkeypatch.context() as patched, pytest.raises(SystemExit) as stopped, answering():
        patched.setattr("sys.platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")
    assert stopped.value.code == status
    assert bool(capsys.readouterr().err) == (status == WRONG_USAGE)


def test_an_empty_input_is_no_file(monkeypatch):
    with Path(os.devnull).open(encoding="utf-8") as empty:
        monkeypatch.setattr("sys.stdin", empty)
        with pytest.raises(Problem, match="No file was given"):
            named_or_piped((), "bulbous audit game.bulb")
        assert named_or_piped(("-",), "") == ("-",)
