"""The ways in to the full-screen client. Each returns when the player leaves it."""

from __future__ import annotations

import gc
import os
import signal
import sys
from dataclasses import replace
from threading import Event, Thread
from typing import TYPE_CHECKING

from bulbous_p2p.errors import Problem
from bulbous_p2p.store.home import Preferences

if TYPE_CHECKING:
    from bulbous_p2p.session.admission import Admission
    from bulbous_p2p.session.commands import Session
    from bulbous_p2p.session.options import SeatOptions
    from bulbous_p2p.session.updates import AtTable
    from bulbous_p2p.ui.screen.page import Page
    from bulbous_p2p.ui.screen.terminal import Terminal


HUNG_UP = 129
"""The status that a shell gives a program ended by SIGHUP."""


def run(page: Page) -> None:
    from bulbous_p2p.ui.screen.terminal import Terminal

    # A key crosses three threads, and each would wait 5 ms for its turn while a table is busy.
    sys.setswitchinterval(0.001)
    gc.freeze()  # or each full collection walks all that was imported, and holds up a key
    gc.enable()
    terminal, hung_up = Terminal(page, Preferences.load()), Event()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: hung_up.set())
        if os.isatty(1):
            Thread(target=_watch, args=(terminal, hung_up), daemon=True).start()
    try:
        terminal.run()
    finally:
        terminal.close_all()
        terminal.wait_for_pending()
    if terminal.return_code:
        raise SystemExit(terminal.return_code)


def _watch(terminal: Terminal, hung_up: Event) -> None:
    """Leave properly on SIGHUP, and if the window vanishes without one."""
    while os.isatty(1):
        if hung_up.wait(0.25):
            hung_up.clear()
            terminal.soon(terminal.exit)
    terminal.close_all()
    terminal.wait_for_pending()
    os._exit(HUNG_UP)  # Textual would wait for ever to write to the window


def run_home(me: SeatOptions) -> None:
    from bulbous_p2p.ui.screen.home import Home

    run(Home(replace(me, on_screen=True)))


def run_table(
    session: Session, me: SeatOptions, admission: Admission | None = None
) -> AtTable | None:
    """Leaves the session, and returns the game as it last stood. Raises `Problem` if it failed."""
    from bulbous_p2p.ui.screen.room import page_for
    from bulbous_p2p.ui.screen.session_page import SessionPage

    session_page = page_for(session, admission)
    try:
        run(session_page)
    finally:
        if not session_page.gone:
            session_page.session.leave()
    if isinstance(session_page, SessionPage) and session_page.last_notice:
        print(session_page.last_notice)
    if session_page.problem:
        raise Problem(session_page.problem)
    return session_page.last
