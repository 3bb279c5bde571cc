"""What a host offers, and the newest protocol and revision in which everyone can play it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal, Setup
from bulbous_p2p.net.messages import Versions
from bulbous_p2p.table.versions import V1, VERSIONS

RELEASE_1 = Versions((V1.number,), (1,), None)
"""What a visitor knows who does not say."""


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    setup: Setup
    """Its choices count, and not its revision."""
    timer: int
    clock: int = 0
    protocol: int | None = None
    """The only one to play, if the host insists."""
    starter: int | None = None
    """At a rematch, whose turn it is to start. Release 1.0 would refuse a setup that changed."""

    def playable(self, others: Collection[Versions]) -> list[tuple[int, Setup]]:
        """The protocols and setups that we and all the others know, the oldest first."""
        setups = []
        for revision in sorted(registry.find(self.setup.game).revisions):
            with suppress(Illegal):
                setups.append(registry.at_revision(self.setup, revision))
        return [
            (number, self._rotated(setup) if version.plays_on else setup)
            for number, version in sorted(VERSIONS.items())
            for setup in setups
            if self.protocol in (None, number)
            and setup.revision <= version.last_revision
            and all(number in it.protocols and setup.revision in it.revisions for it in others)
        ]

    def _rotated(self, setup: Setup) -> Setup:
        return setup if self.starter is None else registry.with_starter(setup, self.starter)


def our_versions(game: str, name: str | None, on_screen: bool = False) -> Versions:
    return Versions(tuple(VERSIONS), registry.find(game).revisions, name, on_screen)


def same_choices(one: Setup, other: Setup, any_starter: bool = False) -> bool:
    """Whether two setups differ in nothing but their revision, and we can play the first."""
    try:
        registry.start(one)
        if not (any_starter or registry.starter(one) == registry.starter(other)):
            return False
        one, other = (registry.with_starter(it, None) for it in (one, other))
        return one.game == other.game and registry.at_revision(one, other.revision) == other
    except Illegal:
        return False
