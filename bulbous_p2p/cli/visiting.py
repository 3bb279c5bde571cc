"""What `join` and `watch` share: a person is asked for a code that is missing or wrong."""

from typing import Any

from bulbous_p2p.cli import seating
from bulbous_p2p.cli.choosing import choose
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.table_info import Listing
from bulbous_p2p.session.admission import Admission
from bulbous_p2p.session.commands import Session
from bulbous_p2p.session.options import SeatOptions
from bulbous_p2p.tournament import start


def visit(
    wanted: str | None, code: str | None, browser: Browser | None, to_sit: bool, **seat: Any
) -> None:
    found: list[tuple[Listing, SeatOptions]] = []
    arrive, quiet = start.join if to_sit else start.watch, seat["as_json"]
    admission = Admission(lambda code: arrive(*found[0], code or None))

    def open_session(me: SeatOptions) -> Session:
        sits_now = to_sit and not me.queues
        found.append((listing := choose(wanted, me, sits_now, code, quiet, browser), me))
        needs_code = listing.info.private and not (sits_now and listing.info.started)
        if needs_code and not code and seating.has_terminal() and not (quiet or me.auto):
            return admission.with_code(seating.ask_code())
        return admission.with_code(code or "")

    seating.sit(open_session, admission=admission, asks_name=to_sit, **seat)
