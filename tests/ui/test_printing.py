"""The exit status of a command whose output cannot be written."""

import errno

import pytest

from bulbous_p2p.ui.printing import PIPE_CLOSED, WRONG_USAGE, answering


@pytest.mark.parametrize(("platform", "status"), [("win32", PIPE_CLOSED), ("linux", WRONG_USAGE)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, capsys, platform, status):
    with monkeypatch.context() as patched, pytest.raises(SystemExit) as stopped, answering():
        patched.setattr("sys.platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")
    assert stopped.value.code == status
    assert bool(capsys.readouterr().err) == (status == WRONG_USAGE)
