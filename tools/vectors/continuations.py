"""Games of protocol 2 to freeze, and the vectors of what that protocol adds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bulbous_p2p.bots.registry import make_bot
from bulbous_p2p.crypto.group import G
from bulbous_p2p.crypto.seed import Seed
from bulbous_p2p.games.bakugan.state import Bakugan
from bulbous_p2p.store import transcript
from bulbous_p2p.table import bodies, continuation
from bulbous_p2p.table.charter import AWAY, CLOCK, CONVICTED, RESIGNED, Charter, Credentials
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.referee import Referee
from bulbous_p2p.table.seat import Seat, Signed
from bulbous_p2p.table.state import TableState
from bulbous_p2p.table.tables import Tables
from bulbous_p2p.table.versions import V2
from tests.table.harness import NAMES, Table

Case = dict[str, Any]
Stop = Callable[[TableState], bool]
NEWCOMERS = NAMES[3], "Marta"


class Game:
    """Seats that sign in turn on one set of tables. No peer stops them from cheating."""

    def __init__(self, game: str, players: int, seed: int = 0, **options: str) -> None:
        table = Table(game, players, seed, protocol=2, **options)
        self.first, self.rng = table.charter, table.rng
        self.referee = Referee(self.first)
        self.tables = Tables(self.referee)
        self.seats = [Seat(self.referee, own) for own in table.credentials]
        self.entries: list[bytes] = []
        self._choose = make_bot("steady", game, self.rng).choose
        for seat in self.seats:
            seat.clock = 1_800_000_000 + 60 * seat.number

    def file(self) -> bytes:
        return transcript.to_bytes(self.first, self.entries)

    def say(self, seat: Seat, signed: Signed) -> None:
        seat.remember(signed)
        self.entries.append(signed.entry)
        self.tables.receive(Entry.parse(V2.domain, signed.entry))

    def speak(self, seat: Seat) -> None:
        if self.referee.state.kind is bodies.Play:
            self.say(seat, seat.play(seat.interrupted_move() or self._choose(seat.view())))
        else:
            self.say(seat, seat.sign(seat.forced_body()))

    def play(self, until: Stop = lambda state: False) -> "Game":
        while self.referee.waiting_for and not until(self.referee.state):
            self.speak(self.seats[self.referee.waiting_for[0]])
        return self

    def move_to(self, referee: Referee) -> None:
        self.referee = referee
        for seat in self.seats:
            seat.referee = referee

    def resign(self, *numbers: int) -> "Game":
        for number in numbers:
            self.say(self.seats[number], self.seats[number].resignation())
        return self

    def close_as_winners(self) -> "Game":
        self.move_to(self.tables.conceded(self.referee, self.referee.step))
        for number in self.referee.waiting_for:
            self.speak(self.seats[number])
        return self

    def propose(
        self, vacant: dict[int, str], names: Sequence[str] = NEWCOMERS
    ) -> tuple[Charter, dict[int, Credentials]]:
        """People with these names, and the credentials returned, take the `vacant` seats."""
        own = {seat: Credentials(*(self.rng.randbytes(32) for _ in range(4))) for seat in vacant}
        newcomers = {
            seat: (own[seat].player(name), vacant[seat])
            for seat, name in zip(vacant, names, strict=False)
        }
        previous = [seat.consents[-1] for seat in self.seats]
        return continuation.proposal(self.referee, previous, newcomers), own

    def go_on(self, vacant: dict[int, str], names: Sequence[str] = NEWCOMERS) -> "Game":
        charter, own = self.propose(vacant, names)
        for seat in self.seats:
            if seat.number not in vacant:
                self.say(seat, seat.consent(charter))
        for number in vacant:
            self.seats[number] = Seat(self.referee, own[number], joined=charter)
        self.move_to(self.tables.referees[charter.table_id])
        return self


def _bet_by(seat: int) -> Stop:
    """That seat has a bet face down, and another is to act."""
    return lambda state: (
        getattr(state.game.need, "topic", None) == "action" and bool(state.unopened(seat))
    )


def _on_topic(topic: str) -> Stop:
    return lambda state: getattr(state.game.need, "topic", None) == topic


_in_battle = _on_topic("battle")


def _owes(kind: type[bodies.Body]) -> Stop:
    return lambda state: state.kind is kind


def _without_olha() -> Game:
    return Game("bulbous", 3).play(_bet_by(2)).go_on({2: AWAY})


def _replaced_in_bakugan() -> bytes:
    game = Game("bakugan", 3, season="1").play(_in_battle)
    [fighter] = game.referee.waiting_for
    return game.resign(fighter).go_on({fighter: RESIGNED}).play().file()


def _won_by_resignation() -> bytes:
    return Game("bakugan", 2).play(_in_battle).resign(0).close_as_winners().file()


def _team_resigns() -> bytes:
    """In round 2, while seat 1 has a bet face down."""
    game = Game("bulbous", 4, teams="yes").play(lambda state: state.game.summary()["round"] == 2)
    return game.play(_bet_by(1)).resign(0, 2).close_as_winners().file()


def _won_before_a_kit() -> bytes:
    """The winner's card is played but not yet opened, and a newcomer's kit is due."""
    game = Game("bakugan", 3).play(_in_battle).play(_owes(bodies.Opening))
    state = game.referee.state.game
    assert isinstance(state, Bakugan) and state.playing
    opponent = state.fight.opponent(state.playing[0]).seat
    [bystander] = {0, 1, 2} - {state.playing[0], opponent}
    game.go_on({bystander: AWAY}).play(_owes(bodies.Play))
    return game.resign(opponent, bystander).close_as_winners().file()


def _replaced_twice() -> bytes:
    game = Game("bakugan", 3).play(_in_battle).go_on({2: AWAY}).play(_on_topic("throw"))
    return game.go_on({2: CLOCK}, NEWCOMERS[1:]).play().file()


def _rival_lines(players: int, *vacancies: dict[int, str]) -> bytes:
    """Copies of one game go on from the same head, each without other seats, and all finish."""
    games = [Game("bakugan", players).play(_in_battle).go_on(it).play() for it in vacancies]
    entries = dict.fromkeys(entry for game in games for entry in game.entries)
    return transcript.to_bytes(games[0].first, entries)


def _fork_under_a_continuation() -> bytes:
    """Seat 2 lays two gates. The others go on without it, from the entry that sorts second."""
    game = Game("bakugan", 3).play(_on_topic("place"))
    cheat = game.seats[2]
    rivals = map(cheat.play, cheat.view().moves()[:2])
    first, second = sorted(rivals, key=lambda signed: signed.entry)
    game.say(cheat, second)
    game.play(_in_battle).say(cheat, first)
    return game.go_on({2: CONVICTED}).play().file()


def _every_seat_kept() -> bytes:
    """Seat 0 has revealed its nonce for a throw, and consented to go on without seat 1."""
    game = Game("bakugan", 2).play(lambda state: state.kind is bodies.Nonce and state.step > 6)
    game.speak(game.seats[0])
    game.say(game.seats[0], game.seats[0].consent(game.propose({1: AWAY})[0]))
    return game.go_on({}).play().file()


def _first_move() -> Game:
    return Game("bakugan", 3).play(_owes(bodies.Play))


def _bad_consent() -> bytes:
    game = _first_move()
    charter, _own = game.propose({2: AWAY})
    game.say(game.seats[0], game.seats[0].consent(charter))
    game.move_to(game.tables.referees[charter.table_id])
    game.say(game.seats[1], game.seats[1].sign(bodies.Consent(game.first.raw)))
    return game.file()


def _two_consents() -> bytes:
    game = _first_move()
    for charter, _own in [game.propose({2: AWAY}), game.propose({0: AWAY})]:
        game.say(game.seats[1], game.seats[1].consent(charter))
    return game.file()


def _two_lines() -> bytes:
    """Seat 1 goes on at the continuation, and at its parent past the anchor."""
    game = Game("bakugan", 3).play(lambda state: state.step == 1).go_on({})
    game.speak(game.seats[1])
    game.move_to(game.tables.first)
    for seat in (0, 1, 2, 1):
        game.speak(game.seats[seat])
    return game.file()


def _bad_blinding() -> bytes:
    game = _without_olha().play(_owes(bodies.Blinding))
    body = game.seats[1].forced_body()
    assert isinstance(body, bodies.Blinding)
    game.say(game.seats[1], game.seats[1].sign(replace(body, images=body.images[::-1])))
    return game.file()


def _bad_unlocking() -> bytes:
    game = _without_olha().play(_owes(bodies.Unlocking))
    body = game.seats[1].forced_body()
    assert isinstance(body, bodies.Unlocking)
    game.say(game.seats[1], game.seats[1].sign(replace(body, shares=(G, *body.shares[1:]))))
    return game.file()


def _framed_by_a_newcomer() -> bytes:
    """Seat 1 gives seat 2, under the same name, to a key of its own, which then offends."""
    game = _first_move()
    charter, own = game.propose({2: CONVICTED}, NAMES[2:])
    game.say(game.seats[1], game.seats[1].consent(charter))
    game.entries.append(Entry.signed(own[2].signer, charter, 0, charter.table_id, 2, b"").raw)
    return game.file()


def _plain(game: str, seed: int = 0, **options: str) -> bytes:
    return Game(game, 2, seed, **options).play().file()


TRANSCRIPTS: dict[str, Callable[[], bytes]] = {
    "valid-2-plain": partial(_plain, "bulbous", rules="revised"),
    "valid-2-replaced-bulbous": lambda: _without_olha().play().file(),
    "valid-2-replaced-bakugan": _replaced_in_bakugan,
    "valid-2-resignation": _won_by_resignation,
    "valid-2-every-seat-kept": _every_seat_kept,
    "valid-2-no-bulb-left": partial(_plain, "bulbous", 2, rules="revised"),
    "valid-2-team-resigns": _team_resigns,
    "valid-2-won-before-a-kit": _won_before_a_kit,
    "valid-2-replaced-twice": _replaced_twice,
    "valid-2-rival-lines": partial(_rival_lines, 3, {2: AWAY}, {0: AWAY, 1: AWAY}),
    "valid-2-rival-lines-unrated": partial(_rival_lines, 2, {0: AWAY}, {1: AWAY}),
    "cheated-2-rival-lines-rated": partial(_rival_lines, 3, {0: AWAY}, {2: AWAY}),
    "cheated-2-fork-under-a-continuation": _fork_under_a_continuation,
    "unfinished-2-framed-by-a-newcomer": _framed_by_a_newcomer,
    "cheated-2-bad-consent": _bad_consent,
    "cheated-2-bad-blinding": _bad_blinding,
    "cheated-2-bad-unlocking": _bad_unlocking,
    "cheated-2-two-consents": _two_consents,
    "cheated-2-two-lines": _two_lines,
}


def faces() -> Iterator[Case]:
    yield from ({"card": number, "point": V2.face(number)} for number in (1, 2, 34))


def _steps(game: Game, count: int) -> list[Case]:
    """Play that many steps of the open table."""
    steps = []
    for _step in range(count):
        state, accepted = game.referee.state, game.referee.log[-1]
        contexts = [state.context(seat) for seat in state.everyone]
        if state.step == 0:
            contexts = list(state.key_contexts)
        for seat in game.referee.waiting_for:
            game.speak(game.seats[seat])
        entries = [
            {"ctx": contexts[seat], "entry": entry.raw, "digest": entry.digest}
            for seat, entry in sorted(accepted.items())
        ]
        steps.append({"entries": entries, "head": state.head})
    return steps


def first_steps() -> Iterator[Case]:
    """The three steps with which a first table starts, and a resignation from it."""
    game = Game("bulbous", 2)
    steps, state = _steps(game, 3), game.referee.state
    yield {
        "secrets": [seat.credentials for seat in game.seats],
        "charter": game.first.raw,
        "table": game.first.table_id,
        "steps": steps,
        "K": state.deck.joint_key,
        "opening_toss": state.opening_toss,
        "date": state.date,
        "resignation": game.seats[1].resignation().entry,
    }


def new_pile() -> Iterator[Case]:
    """The values on the way to the new pile of `valid-2-replaced-bulbous`."""
    game = _without_olha().play(_owes(bodies.Shuffling))
    state, deck = game.referee.state, game.referee.state.deck
    case: Case = {
        "charter": state.charter.raw,
        "table": state.charter.table_id,
        "head": state.head,
        "K": deck.joint_key,
        "U": [number for number in range(1, 35) if V2.face(number) in _faces_of(state)],
        "held": list(deck.held),
    }
    game.play(_owes(bodies.Blinding))
    mixed = deck.pile
    seeds = [Seed(seat.credentials.seed) for seat in game.seats]
    case["seeds"] = [seed.raw for seed in seeds]
    case["z"] = [seed.scalar("blind", state.context(seat)) for seat, seed in enumerate(seeds)]
    game.play(_owes(bodies.Shares))
    yield {**case, "kept": [mixed.index(card) for card in deck.pile], "deal": state.receivers}


def _faces_of(state: TableState) -> set[object]:
    """Of a pile that nobody has shuffled yet."""
    return {card.B - state.deck.joint_key for card in state.deck.pile}


VECTORS: dict[str, Callable[[], Iterator[Case]]] = {
    "faces-2": faces,
    "first-steps-2": first_steps,
    "new-pile-2": new_pile,
}
