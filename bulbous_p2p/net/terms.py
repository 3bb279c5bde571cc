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

    def playable(self, others: Collection[Versions]) -> list[tuple[int, Setup]]:
        """The protocols and setups that we and all the others know, the oldest first."""
        setups = []
        for revision in sorted(registry.find(self.setup.game).revisions):
            with suppress(Illegal):
                setups.append(registry.at_revision(self.setup, revision))
        return [
            (number, setup)
            for number, version in sorted(VERSIONS.items())
            for setup in setups
            if self.protocol in (None, number)
            and setup.revision <= version.last_revision
            and all(number in it.protocols and setup.revision in it.revisions for it in others)
        ]


def our_versions(game: str, name: str | None) -> Versions:
    return Versions(tuple(VERSIONS), registry.find(game).revisions, name)


def same_choices(one: Setup, other: Setup) -> bool:
    """Whether two setups differ in nothing but their revision, and we can play the first."""
    try:
        registry.start(one)
        return one.game == other.game and registry.at_revision(one, other.revision) == other
    except Illegal:
        return False
