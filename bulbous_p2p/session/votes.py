"""A vote on what to do with vacant seats, as the text of a note. It binds nobody."""

import re
from dataclasses import dataclass
from typing import Literal, Self, cast

from bulbous_p2p.session.updates import Choice
from bulbous_p2p.table.notes import Note

Voter = Literal["person", "program", "follower"]
"""A follower only repeats what the people say, so nobody follows it in turn."""

_TEXT = re.compile(r"(wait|bot|person) (person|program|follower)((?: [0-7]){0,8})")


@dataclass(frozen=True, slots=True)
class Vote:
    choice: Choice
    voter: Voter
    seats: frozenset[int]

    @classmethod
    def read(cls, note: Note) -> Self | None:
        if not (found := _TEXT.fullmatch(note.text)):
            return None
        seats = frozenset(map(int, found[3].split()))
        return cls(cast(Choice, found[1]), cast(Voter, found[2]), seats)

    @property
    def text(self) -> str:
        return " ".join((self.choice, self.voter, *map(str, sorted(self.seats))))
