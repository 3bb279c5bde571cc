"""From the options of a seat to a running client. Imported only once a command runs."""

import math
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bulbous_p2p import i18n
from bulbous_p2p.errors import Problem
from bulbous_p2p.games.contract import Over
from bulbous_p2p.session.me import Me, checked_name
from bulbous_p2p.session.updates import AtTable, Session
from bulbous_p2p.store.home import Preferences, usual_name


def has_terminal() -> bool:
    streams = sys.stdin, sys.stdout
    return all(it and it.isatty() for it in streams) and os.environ.get("TERM") != "dumb"


def leave_on_signals() -> None:
    """Being told to stop, or losing the terminal, is taken as Ctrl+C. `nohup` is honoured."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def check_seconds(option: str, seconds: float | None) -> None:
    """`nan` passes every range, and would be waited for without end."""
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter("nan is not a number of seconds.", param_hint=option)


def who(name: str | None = None, out: str | None = None, **rest: Any) -> Me:
    check_seconds("--pace", rest.get("pace"))
    if rest.get("pace") is None and not has_terminal():
        rest["pace"] = 0.0
    chosen = usual_name() if name is None else checked_name(name)
    return Me(chosen, name is None, Path(out).expanduser() if out else None, **rest)


def sit(
    open_session: Callable[[Me], Session], plain: bool = False, as_json: bool = False, **seat: Any
) -> None:
    """Open a session, and run the client that the options and the terminal call for."""
    from bulbous_p2p.ui import narration
    from bulbous_p2p.ui.json_lines import JsonClient, emit
    from bulbous_p2p.ui.plain import PlainClient
    from bulbous_p2p.ui.printing import print_wrapped

    if plain and as_json:
        raise click.UsageError(i18n._("Choose --plain or --json, not both."))
    me = who(**seat)
    if as_json:
        i18n.speak("en")  # the spelling of moves is part of the interface
    elif has_terminal() and not me.auto and not me.any_name:
        replace(Preferences.load(), name=me.name).save()
    full_screen = has_terminal() and not (plain or as_json or me.auto)
    if not full_screen:
        leave_on_signals()
    try:
        session = open_session(me)
        if full_screen:
            from bulbous_p2p.ui.screen.app import run_table

            table = run_table(session, me)
            if table and table.finished:
                print_wrapped(narration.ending_lines(table))
        elif as_json:
            table = JsonClient(session, listens=not me.auto).run()
        else:
            table = _until_interrupted(PlainClient(session, not me.auto, plain or not me.auto))
    except Problem as problem:
        if as_json:
            emit("problem", reason=str(problem))
        raise
    if not as_json:
        print_wrapped(narration.parting_lines(table))
    if table and table.finished and not isinstance(table.state.need, Over):
        sys.exit(1)


def _until_interrupted(client: Any) -> AtTable | None:
    """Ctrl+C is an ordinary way for a person to leave. Only a game's end is success for a bot."""
    try:
        client.run()
    except KeyboardInterrupt:
        print()
        if not client.listens:
            raise
    table: AtTable | None = client.table
    return table
