"""What a game declares about itself, and the setups that follow from that."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from bulbous_p2p.engine.contract import Card, Illegal, Setup, State, Unreadable
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.engine.options import Option, Prepared
from bulbous_p2p.engine.record import Judgement, Reader, events_of


class Game(ABC):
    """One game in all its revisions. An entry point of the group `bulbous.games` names one."""

    name: str
    revisions: tuple[int, ...] = (1,)
    """Those that it can play. The rules read theirs from `Setup.revision`."""
    player_counts: tuple[int, ...] = (2,)
    """The default first."""
    player_labels: ClassVar[Mapping[int, str]] = {}
    """For the numbers of players that need more than the number, in a form."""
    player_notes: ClassVar[Mapping[int, str]] = {}
    """A sentence on what changes with each number of players."""
    options: tuple[Option, ...] = ()
    starter: Option | None = None
    """The option by which a rematch says who starts. Its values are a default, and `0`, `1`, ...

    If it is not one of `options`, no form offers it, and only a setup that names a seat holds it.
    """
    prepared: Prepared | None = None
    timed = False
    """Whether any decision is timed, so that the forms and the lobby offer the timer."""
    deck: tuple[Card, ...] = ()
    """Every card that can be shuffled. Its order numbers the cards, so it never changes."""
    parts: ClassVar[Mapping[str, str]] = {}
    """Where to find what it has besides rules, each as `module:name`. See `registry.part`."""

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    def scores(self, state: State) -> list[dict[str, int]]:
        """Each seat's score by parts, `total` last."""
        return [{"total": total} for total in state.standing()]

    def who_started(self, state: State) -> int | None:
        """Of a game with a `starter`: the seat that had the first turn, if it came to one."""
        return None

    def sides(self, setup: Setup) -> Sequence[Sequence[int]]:
        """The seats of each team. Without teams, each seat is a side of its own."""
        return [(seat,) for seat in range(setup.players)]

    def judge(self, record: Mapping[str, Any], /) -> Judgement:
        """Play an open record through the rules. Raises `Unreadable`.

        The record may be typed by hand, so any key may be missing or hold anything.
        """
        known = filter(None, (*self.options, self.starter))
        given = {it.name: record[it.name] for it in known if it.name in record}
        setup = self.setup_in(record, record.get("players"), given)
        return Reader(self.start(setup)).read(record.get("events"))

    def record(self, setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
        """Write a game as an open record: `game` is its name, and `events` a list of texts.

        The history may stop anywhere, and hold `UNKNOWN` cards and seals that were never opened.
        """
        events = list(events_of(history))
        return {**heading(setup), "players": setup.players, **dict(setup.options), "events": events}

    def setup_in(self, record: Mapping[str, Any], players: Any, given: Mapping[str, Any]) -> Setup:
        """The setup of an open record, which is of revision 1 unless it says otherwise."""
        revision = record.get("revision", 1)
        if type(revision) is not int or not (players is None or type(players) is int):
            raise Unreadable('"players" and "revision" must be numbers.')
        try:
            return self.setup_at(revision, players, given)
        except Illegal as refusal:
            raise Unreadable(refusal.template, **refusal.values) from None

    def choices(self, players: int, revision: int | None = None) -> list[Option]:
        """What a form offers: the options that leave this table a choice, the default first."""
        revision = revision or max(self.revisions)
        options = (it.narrowed(players, revision) for it in self.options if it.since <= revision)
        return [option for option in options if len(option.values) > 1]

    def setup(self, players: int | None = None, **options: str | int | bool) -> Setup:
        """A setup of the newest revision. Raises `Illegal`."""
        return self.setup_at(max(self.revisions), players, options)

    def setup_at(self, revision: int, players: int | None, given: Mapping[str, Any]) -> Setup:
        """Fill in a revision's defaults. Raises `Illegal` for what makes no sense in it."""
        if revision not in self.revisions:
            raise Illegal(
                "unknown-revision",
                "This version does not play revision {revision} of {game}.",
                revision=revision,
                game=self.title,
            )
        players = self.player_counts[0] if players is None else players
        if players not in self.player_counts:
            raise Illegal(
                "bad-setup",
                "The number of players in {game} must be one of: {counts}.",
                game=self.title,
                counts=_listed(sorted(self.player_counts)),
            )
        options = {option.name: option for option in self.options if option.since <= revision}
        starter = self.starter
        if starter and starter.since <= revision and starter.name not in options:
            given = dict(given)
            if _checked(starter, given.get(starter.name), players, revision).isdecimal():
                options[starter.name] = starter
            else:
                given.pop(starter.name, None)
        for name in sorted(given.keys() - options.keys()):
            raise Illegal(
                "bad-setup",
                "{game} has no option {option}. Leave it out.",
                game=self.title,
                option=ascii(name[:24]),
            )
        values = {
            name: _checked(option, given.get(name), players, revision)
            for name, option in options.items()
        }
        return Setup(self.name, revision, players, tuple(sorted(values.items())))

    def check_declarations(self) -> None:
        """Raises for a mistake that would otherwise break the flags or the forms of every game."""
        for flag in (*(it.flag for it in self.options), getattr(self.prepared, "flag", "")):
            if not re.fullmatch("(--[a-z][a-z0-9-]*)?", flag):
                raise ValueError(f"{flag!r} is not a flag such as --big-game")
        if not all(isinstance(it.name, str) for option in self.options for it in option.values):
            raise TypeError("the names of an option's values must be texts")
        for revision in self.revisions:
            for players in self.player_counts:
                self.setup_at(revision, players, {})
        self.setup()


def heading(setup: Setup) -> dict[str, Any]:
    """The keys that every open record begins with."""
    return {"game": setup.game, **({"revision": setup.revision} if setup.revision > 1 else {})}


def _checked(option: Option, given: Any, players: int, revision: int) -> str:
    if given is not None:  # a record or a program may give a number, or a truth
        given = ("yes" if given else "no") if isinstance(given, bool) else str(given)
    names = [value.name for value in option.narrowed(players, revision).values]
    if not names:
        raise ValueError(f"the option {option.name!r} has no value for {players} players")
    if given is None or given in names:
        return str(given or names[0])
    for value in option.values:
        if value.name == given and value.players and players not in value.players:
            raise Illegal(
                "bad-setup",
                "That choice of {name} needs this many players: {counts}.",
                name=option.name,
                counts=_listed(value.players),
            )
    if all(value.revisions for value in option.values):
        raise Illegal(
            "unknown-revision",
            "That game uses another {name}. Everyone needs the same version.",
            name=option.name,
        )
    raise Illegal(
        "bad-setup", "{name} must be one of: {choices}.", name=option.name, choices=_listed(names)
    )


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))
