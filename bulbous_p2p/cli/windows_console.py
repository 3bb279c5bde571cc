"""What a Windows console needs before it behaves as other terminals do."""

import sys

assert sys.platform == "win32"

import _thread  # noqa: E402
import ctypes  # noqa: E402
import msvcrt  # noqa: E402
import signal  # noqa: E402
import time  # noqa: E402
from ctypes import wintypes  # noqa: E402

_kernel32 = ctypes.WinDLL("kernel32")
_VIRTUAL_TERMINAL_PROCESSING = 0x4
_CTRL_C = 0
_GRACE = 4.5  # Windows allows five seconds


def enable_colours(descriptor: int) -> bool:
    """The classic console prints escape codes as they are, unless it is asked not to."""
    handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(descriptor)), wintypes.DWORD()
    return bool(
        _kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        and _kernel32.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
    )


def _stop(event: int) -> bool:
    """Windows calls it on a new thread. After a window's closing, we die as soon as it returns."""
    if event == _CTRL_C:
        return False  # Python's own handler comes next
    _thread.interrupt_main(signal.SIGTERM)
    time.sleep(_GRACE)
    return True


_handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(_stop)


def take_closing_as_sigterm() -> None:
    """Also Ctrl+Break. So the others read that we left, and not that there is no signal."""
    _kernel32.SetConsoleCtrlHandler(_handler, True)
