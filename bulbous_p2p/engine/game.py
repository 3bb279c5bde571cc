"""What a game declares about itself, and the setups that follow from that."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from bulbous_p2p.engine.contract import Card, Illegal, Judgement, Move, Setup, State
from bulbous_p2p.engine.open_game import Resolution
from bulbous_p2p.engine.options import Option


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

    @abstractmethod
    def judge(self, record: Mapping[str, Any], /) -> Judgement:
        """Play an open record through the rules. Raises `Unreadable`.

        The record may be typed by hand, so any key may be missing or hold anything.
        """

    @abstractmethod
    def record(self, setup: Setup, history: Sequence[Resolution]) -> dict[str, Any]:
        """Write a game as an open record: `game` is its name, and `events` a list of texts.

        The history may stop anywhere, and hold `UNKNOWN` cards and seals that were never opened.
        """

    def choices(self, players: int, revision: int | None = None) -> list[Option]:
        """What a form offers: the options that leave this table a choice, the default first."""
        revision = revision or max(self.revisions)
        options = (it.narrowed(players, revision) for it in self.options if it.since <= revision)
        return [option for option in options if len(option.values) > 1]

    def setup(self, players: int | None = None, **options: str) -> Setup:
        """A setup of the newest revision. Raises `Illegal`."""
        return self.setup_at(max(self.revisions), players, options)

    def setup_at(self, revision: int, players: int | None, given: Mapping[str, str]) -> Setup:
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

    def kits(self, setup: Setup) -> Mapping[str, Move]:
        """The ready answers to a decision with the topic `kit`, by name. Most games have none."""
        return {}

    def kit(self, setup: Setup, parts: Mapping[str, Sequence[str]]) -> Move:
        """The kit of these pieces, listed by name under each part. Raises `Illegal`."""
        raise Illegal("no-kits", "This game is played without kits.")

    def kit_parts(self, kit: Move) -> dict[str, list[str]]:
        """A kit as `kit` reads it."""
        return {}


def _checked(option: Option, given: str | None, players: int, revision: int) -> str:
    names = [value.name for value in option.narrowed(players, revision).values]
    if given is None or given in names:
        return given or names[0]
    for value in option.values:
        if value.name == given and value.players and players not in value.players:
            raise Illegal(
                "bad-setup",
                "That choice of {name} needs this many players: {counts}.",
                name=option.name,
                counts=_listed(value.players),
            )
    if len(option.values) == 1 or any(value.revisions for value in option.values):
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
