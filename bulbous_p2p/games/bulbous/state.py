"""The course of a game of Bulbous, from the first toss to the score."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Self

from bulbous_p2p.engine.contract import (
    Act,
    Card,
    Deal,
    Decide,
    Event,
    Move,
    Open,
    Over,
    SeatReplaced,
    Secret,
    Shuffle,
    View,
)
from bulbous_p2p.games.bulbous import events, moves, scoring
from bulbous_p2p.games.bulbous.layout import Layout, Phase
from bulbous_p2p.games.bulbous.pieces import (
    COLOUR,
    CREATURES,
    DECK,
    JOKERS,
    NUMBER,
    Creature,
    in_order,
    strength,
)
from bulbous_p2p.games.bulbous.ruleset import LAST_ROUND


@cache
def _decision(seats: tuple[int, ...], phase: Phase) -> Decide:
    return Decide(seats, phase, lapse=moves.tiebreak() if phase == "tiebreak" else None)


class Bulbous(Layout):
    """Takes the game from each need to the next."""

    def _tell(self, event: Event) -> None:
        if not self.settled:
            self.log.append(event)

    # Which moves are legal

    def moves(self, view: View[Self]) -> Sequence[Move]:
        return list(moves.legal(self, view.seat, view.hand))

    def forced(self, seat: int) -> Move | None:
        if self.settled:
            return next(moves.legal(self, seat, ()), None)
        if self.phase in ("activate", "target") or not self.hand_sizes[seat]:
            legal = moves.legal(self, seat, ())
            first = next(legal)
            return None if next(legal, None) else first
        return None

    def check_act(self, seat: int, act: Act) -> None:
        moves.check_act(self, seat, act)

    def check_secrets(self, view: View[Self], move: Move) -> None:
        for secret in move.secrets:
            moves.check_secret(self, view.seat, secret, int(move.words[0]) if move.words else 0)

    def check_opening(self, seat: int, secrets: Mapping[int, Secret]) -> None:
        for secret in secrets.values():
            moves.check_secret(self, seat, secret, self.bets.get(seat, 0))

    # Setting up, and drawing

    def tossed(self, value: int) -> None:
        seating, tossed = divmod(value, self.players)
        self.governor = tossed if self.rules.first is None else self.rules.first
        self.colours = self.rules.seatings[seating]
        self.reserves = [
            tuple(creature for creature in CREATURES.values() if creature.colour in owned)
            for owned in self.colours
        ]
        in_play = {colour for owned in self.colours for colour in owned}
        self.deck = tuple(card for card in DECK if card in JOKERS or COLOUR[card] in in_play)
        self.discards = list(self.deck)
        self._tell(events.Seated(self.colours, self.governor))
        self._refill(first=0)

    def _refill(self, first: int) -> None:
        self.phase = "refill"
        for seat in (*range(first, self.players), *range(first)):
            if short := self.rules.hand_limit - self.hand_sizes[seat]:
                self.draws.append((seat, short, short))
        self._go_on_drawing()

    def _draw(self, seat: int, count: int) -> None:
        self.draws.append((seat, count, count))
        self._go_on_drawing()

    def _go_on_drawing(self) -> None:
        if self.draws and self.pile:
            to = [seat for seat, _, due in self.draws for _ in range(due)]
            self.need = Deal(tuple(to[: self.pile]))
        elif self.draws:
            self.need = Shuffle(in_order(self.discards))
        elif self.phase == "refill":
            self._ask_for_activations()
        elif self.hand_sizes[self.turn] > self.rules.hand_limit:
            self._ask("discard", self.turn)
        else:
            self._next_turn()

    def shuffled(self) -> None:
        self._tell(events.PileShuffled(in_order(self.discards), first=self.round == 0))
        self.pile, self.discards = len(self.discards), []
        self._go_on_drawing()

    def dealt(self) -> None:
        while self.draws and self.pile:
            seat, count, due = self.draws.pop(0)
            taken = min(due, self.pile)
            self.pile -= taken
            self.hand_sizes[seat] += taken
            if taken < due:
                self.draws.insert(0, (seat, count, due - taken))
            else:
                self._tell(events.Drew(seat, count))
        self._go_on_drawing()

    # Decisions

    def _ask(self, phase: Phase, *seats: int) -> None:
        self.phase = phase
        self.need = _decision(seats, phase)

    def _ask_to_open(self, seats: Sequence[int]) -> None:
        self.need = Open(tuple((seat, self._sealed[seat] - 1) for seat in sorted(seats)))

    def decided(self, acts: Mapping[int, Act]) -> None:
        for seat, act in acts.items():
            self._sealed[seat] += act.seals
        if self.phase == "activate":
            self.activating += tuple(acts)
        if self.phase in ("activate", "tiebreak"):
            self._ask_to_open(self.activating or list(acts))
            return
        [(seat, act)] = acts.items()
        self.hand_sizes[seat] -= len(act.cards)
        self.discards += act.cards
        match act.verb:
            case "bet":
                self.bets[seat] = count = int(act.words[0])
                self.hand_sizes[seat] -= count
                self._tell(events.BetPlaced(seat, count))
                self._next_turn()
            case "swap":
                self._tell(events.Swapped(seat, act.cards))
                self._draw(seat, len(act.cards))
            case "pass":
                self._tell(events.Passed(seat))
                if self.rules.book.full_hand_draws or self.hand_sizes[seat] < self.rules.hand_limit:
                    self._draw(seat, 1)
                else:
                    self._next_turn()
            case "discard":
                self._tell(events.Discarded(seat, act.cards))
                self._next_turn()
            case "target":
                if self.rules.book.order_declared:
                    self.waiting = [CREATURES[name] for name in act.words]
                    self._tell(events.OrderDeclared(seat, act.words))
                self._begin_trick(CREATURES[act.words[0]])

    def opened(self, secrets: Mapping[int, Mapping[int, Secret]]) -> None:
        shown = {seat: secret for seat in sorted(secrets) for secret in secrets[seat].values()}
        if self.phase == "activate":
            self._activate({seat: secret.words for seat, secret in shown.items()})
        elif self.phase == "tiebreak":
            self._break_tie({seat: secret.cards for seat, secret in shown.items()})
        else:
            self._compare_bets({seat: secret.cards for seat, secret in shown.items()})

    def replace(self, seats: Sequence[int]) -> None:
        for seat in seats:
            self.log.append(SeatReplaced(seat))
            self._sealed[seat] = 0
            self.hand_sizes[seat] += self.bets.pop(seat, 0)
        match self.need:
            case Decide() | Open() if self.phase == "activate":
                choosing = self.need.seats if isinstance(self.need, Decide) else ()
                again = [seat for seat in self.activating if seat in seats]
                self.activating = tuple(seat for seat in self.activating if seat not in seats)
                if again:
                    self._ask("activate", *sorted((*choosing, *again)))
            case Decide(tied) if self.phase == "tiebreak":
                self._go_on_without(seats, tied, lambda rest: self._ask("tiebreak", *rest))
            case Open(slots):
                self._go_on_without(seats, [seat for seat, _ in slots], self._ask_to_open)

    def _go_on_without(
        self, gone: Sequence[int], asked: Sequence[int], ask: Callable[[Sequence[int]], None]
    ) -> None:
        if rest := [seat for seat in asked if seat not in gone]:
            ask(rest)
        else:
            self._end_trick(winner=None)

    # A round

    def _ask_for_activations(self) -> None:
        """After a refill, or a dry round: complete creatures leave and are replaced."""
        if self.round:
            self.governor = (self.governor + 1) % self.players
        self.centre = [creature for creature in self.centre if not self.is_complete(creature)]
        if seats := [seat for seat in range(self.players) if self.vacancies(seat)]:
            self._ask("activate", *seats)
        else:
            self._begin_round()

    def _activate(self, chosen: Mapping[int, tuple[str, ...]]) -> None:
        self.activating = ()
        for seat, names in chosen.items():
            self.reserves[seat] = tuple(c for c in self.reserves[seat] if c.name not in names)
            for name in names:
                self.centre.append(CREATURES[name])
                self.bulbs[CREATURES[name]] = ()
            self._tell(events.Activated(seat, names))
        self.centre.sort(key=self.owner)
        self._begin_round()

    def _begin_round(self) -> None:
        self.round += 1
        self.trick = 0
        self.last_round = self.round == LAST_ROUND or not all(self.reserves)
        self.waiting = list(self.centre)
        self._tell(events.RoundBegan(self.round, self.governor, self.last_round))
        self._ask("target", self.governor)

    def _end_round(self) -> None:
        completed = tuple(creature.name for creature in self.centre if self.is_complete(creature))
        self._tell(events.RoundEnded(self.round, completed, self.last_round))
        if self.last_round:
            self._finish()
        elif completed:
            self._refill(first=self.governor if self.rules.book.refill_from_governor else 0)
        else:
            self._ask_for_activations()

    def _finish(self) -> None:
        self.phase, totals = "over", self.standing()
        self.need = Over(totals, scoring.winners(self.rules, totals))

    # A trick

    def _begin_trick(self, creature: Creature) -> None:
        self.waiting.remove(creature)
        self.target = creature
        self.trick += 1
        self.turn = self.governor
        self._tell(events.TrickBegan(self.trick, creature.name))
        self._ask("action", self.turn)

    def _next_turn(self) -> None:
        self.turn = (self.turn + 1) % self.players
        if self.turn != self.governor:
            self._ask("action", self.turn)
        elif self.bets:
            self.phase = "action"
            self._ask_to_open(list(self.bets))
        else:
            self._end_trick(winner=None)

    def _compare_bets(self, bets: dict[int, tuple[Card, ...]]) -> None:
        self.bets, self.revealed = {}, bets
        best = _highest({seat: strength(cards) for seat, cards in bets.items()})
        self._tell(events.BetsRevealed(tuple(bets.items()), best))
        if len(best) == 1:
            self._end_trick(best[0])
        else:
            self._ask("tiebreak", *best)

    def _break_tie(self, added: Mapping[int, tuple[Card, ...]]) -> None:
        self._tell(events.TieBreaksRevealed(tuple(added.items())))
        for seat, cards in added.items():
            self.hand_sizes[seat] -= len(cards)
            self.revealed[seat] += cards
        best = _highest({seat: NUMBER[cards[0]] for seat, cards in added.items() if cards})
        self._end_trick(best[0] if len(best) == 1 else None)

    def _end_trick(self, winner: int | None) -> None:
        creature, placed = self.contested, False
        if winner is not None and self.bulbs_left(winner) != 0:
            self.bulbs[creature] += (winner,)
            self.placed[winner] += 1
            placed = True
        for cards in self.revealed.values():
            self.discards += cards
        self.target, self.revealed = None, {}
        self._tell(events.TrickEnded(creature.name, winner, placed, self.is_complete(creature)))
        if placed and all(self.bulbs_left(seat) == 0 for seat in range(self.players)):
            self._tell(events.BulbsRanOut())
            self.settled = True
        if self.settled and self.setup.revision > 1:
            self._finish()
        elif not self.waiting:
            self._end_round()
        elif self.rules.book.order_declared:
            self._begin_trick(self.waiting[0])
        else:
            self._ask("target", self.governor)


def _highest(values: Mapping[int, Any]) -> tuple[int, ...]:
    best = max(values.values(), default=None)
    return tuple(seat for seat, value in values.items() if value == best)
