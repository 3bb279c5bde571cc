"""The ways in to the full-screen client. Each returns when the player leaves it."""

from __future__ import annotations

import gc
import sys
from typing import TYPE_CHECKING

from bulbous_p2p.errors import Problem
from bulbous_p2p.store.home import Preferences
from bulbous_p2p.ui.screen.page import Page
from bulbous_p2p.ui.screen.terminal import Terminal

if TYPE_CHECKING:
    from bulbous_p2p.session.commands import Session
    from bulbous_p2p.session.options import SeatOptions
    from bulbous_p2p.session.updates import AtTable


def run(page: Page) -> None:
    # A key crosses three threads, and each would wait 5 ms for its turn while a table is busy.
    sys.setswitchinterval(0.001)
    gc.freeze()  # or each full collection walks all that was imported, and holds up a key
    terminal = Terminal(page, Preferences.load())
    try:
        terminal.run()
    finally:
        terminal.close_all()
    if terminal.return_code:
        raise SystemExit(terminal.return_code)


def run_home(me: SeatOptions) -> None:
    from bulbous_p2p.ui.screen.home import Home

    run(Home(me))


def run_table(session: Session, me: SeatOptions) -> AtTable | None:
    """Leaves the session, and returns the game as it last stood. Raises `Problem` if it failed."""
    from bulbous_p2p.ui.screen.session_page import SessionPage

    session_page = SessionPage(session)
    try:
        run(session_page)
    finally:
        session_page.closed()
        session_page.leaving.join()
    if session_page.problem:
        raise Problem(session_page.problem)
    return session_page.last
