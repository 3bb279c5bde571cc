"""From the options of a seat to a running client. Imported only once a command runs."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from bulbous_p2p import i18n
from bulbous_p2p.cli.streams import output_kept_for_this_thread
from bulbous_p2p.engine.contract import Over
from bulbous_p2p.errors import Problem
from bulbous_p2p.session.options import SeatOptions, checked_name
from bulbous_p2p.store.home import Preferences, typed_path, usual_name
from bulbous_p2p.wording.self_test import require_self_test

if TYPE_CHECKING:
    from bulbous_p2p.session.admission import Admission
    from bulbous_p2p.session.commands import Session
    from bulbous_p2p.session.updates import AtTable


def has_terminal() -> bool:
    streams = sys.stdin, sys.stdout, sys.stderr  # the full screen is drawn on the last
    return all(it and it.isatty() for it in streams) and os.environ.get("TERM") != "dumb"


def check_seconds(option: str, seconds: float | None) -> None:
    """`nan` passes every range, and would be waited for without end."""
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter(i18n._("nan is not a number of seconds."), param_hint=option)


def who(
    name: str | None = None, out: str | None = None, asks_name: bool = True, **rest: Any
) -> SeatOptions:
    check_seconds("--pace", rest.get("pace"))
    check_seconds("--replace-after", rest.get("replace_after"))
    if rest.get("pace") is None and not has_terminal():
        rest["pace"] = 0.0
    is_person = asks_name and has_terminal() and not (rest.get("auto") or rest.get("is_program"))
    if name is None and is_person and not Preferences.load().name:
        question = i18n._("What is your name? Enter alone gives {name}:").format(name=usual_name())
        chosen = _ask(question, lambda text: checked_name(text or usual_name()))
        replace(Preferences.load(), name=chosen).save()
    else:
        chosen = usual_name() if name is None else checked_name(name)
    return SeatOptions(chosen, name is None, typed_path(out) if out else None, **rest)


def ask_code() -> str:
    from bulbous_p2p.net.access import as_shown

    return _ask(i18n._("The table's code:"), as_shown)


def _ask(question: str, check: Callable[[str], str]) -> str:
    """Until `check` raises no `Problem`."""
    from bulbous_p2p.ui.line_editor import ask

    while True:
        try:
            return check(ask(question))
        except Problem as problem:
            print(problem)


def remember_name(me: SeatOptions) -> None:
    """A name that a person gave at a terminal is theirs from now on."""
    if has_terminal() and not me.auto and not me.any_name:
        replace(Preferences.load(), name=me.name).save()


def sit(
    open_session: Callable[[SeatOptions], Session],
    plain: bool = False,
    as_json: bool = False,
    admission: Admission | None = None,
    **seat: Any,
) -> None:
    """Open a session, and run the client that the options and the terminal call for."""
    if plain and as_json:
        raise click.UsageError(i18n._("Choose --plain or --json, not both."))
    if as_json:
        table = _as_program(open_session, seat)
    else:
        require_self_test()  # before any search for tables
        table = _as_person(open_session, who(**seat), plain, admission)
    if table and table.finished and not isinstance(table.state.need, Over):
        sys.exit(1)


def _as_program(
    open_session: Callable[[SeatOptions], Session], seat: dict[str, Any]
) -> AtTable | None:
    """Nothing but JSON lines may reach standard output, whatever a user's bot prints."""
    from bulbous_p2p.ui.json_lines import emit
    from bulbous_p2p.ui.room_lines import json_client

    i18n.speak("en")  # the spelling of moves is part of the interface
    with output_kept_for_this_thread():
        try:
            require_self_test()
            me = who(**seat, is_program=True)
            with redirect_stdout(sys.stderr):  # the bot is loaded on this thread
                session = open_session(me)
            return json_client(session, listens=not me.auto).run()
        except Problem as problem:
            emit("problem", reason=str(problem))
            raise


def _as_person(
    open_session: Callable[[SeatOptions], Session],
    me: SeatOptions,
    plain: bool,
    admission: Admission | None,
) -> AtTable | None:
    from bulbous_p2p.ui import narration
    from bulbous_p2p.ui.printing import print_wrapped

    me = replace(me, on_screen=has_terminal() and not (plain or me.auto))
    session = open_session(me)
    remember_name(me)
    if me.on_screen:
        from bulbous_p2p.ui.screen.app import run_table

        table = run_table(session, me, admission)
        if table and table.finished:
            print_wrapped(narration.ending_lines(table))
    else:
        may_ask = has_terminal() and not me.auto
        table = _until_admitted(session, me, plain, admission if may_ask else None)
    print_wrapped(narration.parting_lines(table))
    return table


def _until_admitted(
    session: Session, me: SeatOptions, plain: bool, admission: Admission | None
) -> AtTable | None:
    from bulbous_p2p.session.admission import is_wrong_code

    while True:
        try:
            return _line_by_line(session, me, plain)
        except Problem as problem:
            if not (admission and is_wrong_code(str(problem))):
                raise
        print(i18n._("That is not this table's code. Check it with the host."))
        session = admission.with_code(ask_code())


def _line_by_line(session: Session, me: SeatOptions, plain: bool) -> AtTable | None:
    """Ctrl+C is an ordinary way for a person to leave. Only a game's end is success for a bot."""
    from bulbous_p2p.ui.room_lines import plain_client

    client = plain_client(session, not me.auto, plain or not me.auto)
    try:
        table = client.run()
    except KeyboardInterrupt:
        print()
        if me.auto:
            raise
        table = client.table
    else:
        if client.ran_out and client.lobby and not client.is_live:
            print(
                i18n._(
                    "Your input ended before the game began, so you left the table.\n"
                    "For a seat that needs no input, add: --auto steady"
                )
            )
    return table
