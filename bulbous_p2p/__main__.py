"""The `bulbous` command, also as `python -m bulbous_p2p`.

It imports nothing until it is ready for Ctrl+C, which often comes during an import.
"""

from __future__ import annotations

import sys

INTERRUPTED = 130


def main() -> None:
    sys.unraisablehook = _keep_interrupt
    try:
        from bulbous_p2p import cli

        cli.main()
    except SystemExit:
        raise
    except BaseException as error:
        if not _is_interrupt(error):
            raise
        sys.exit(INTERRUPTED)


def _is_interrupt(error: BaseException | None) -> bool:
    """A library that is being imported may wrap it in an error of its own."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _keep_interrupt(unraisable: sys.UnraisableHookArgs) -> None:
    """Python would print and forget one that comes in a finalizer or in the importer's callback."""
    if not _is_interrupt(unraisable.exc_value):
        sys.__unraisablehook__(unraisable)
    elif not sys.is_finalizing():
        import _thread
        import time

        def again() -> None:
            time.sleep(0.01)
            _thread.interrupt_main()

        _thread.start_new_thread(again, ())


if __name__ == "__main__":
    main()
