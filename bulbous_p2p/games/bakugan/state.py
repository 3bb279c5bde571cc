"""The course of a game of Bakugan, from sealing the kits to opening the winner's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from bulbous_p2p.engine.contract import (
    Act,
    Decide,
    Move,
    Open,
    Over,
    SeatReplaced,
    Secret,
    Toss,
    View,
)
from bulbous_p2p.games.bakugan import events, kits, moves
from bulbous_p2p.games.bakugan.battle import Battle, Fighter
from bulbous_p2p.games.bakugan.effects import Aim, Charge, Hinder, Knack, Rule
from bulbous_p2p.games.bakugan.field import Spot, Stand, Throw
from bulbous_p2p.games.bakugan.layout import Layout, Phase
from bulbous_p2p.games.bakugan.pieces import ACCURACY, CLEAR, Ability, Figure, Gate, Playable
from bulbous_p2p.games.bakugan.ruleset import LAST_TURN


class Bakugan(Layout):
    """Takes the game from each need to the next."""

    # Which moves are legal

    def moves(self, view: View[Self]) -> Sequence[Move]:
        return list(moves.legal(view))

    def forced(self, seat: int) -> Move | None:
        return moves.forced(self, seat)

    def check_act(self, seat: int, act: Act) -> None:
        moves.check_act(self, seat, act)

    def check_secrets(self, view: View[Self], move: Move) -> None:
        moves.check_secrets(view, move)

    def check_opening(self, seat: int, secrets: Mapping[int, Secret]) -> None:
        state = self
        if self.suspended:  # a winner by resignation may open a card that was played before
            state = self.copy()
            state.phase = self.suspended[0]
        moves.check_opening(state, seat, secrets)

    # What the table brings

    def decided(self, acts: Mapping[int, Act]) -> None:
        if self.suspended:
            (self.phase, self.need), self.suspended = self.suspended, None
            return
        if self.phase == "kit":
            self._choose_first()
            return
        if self.phase == "place":
            self._place({seat: int(acts[seat].words[0]) for seat in self.seats})
            return
        [(seat, act)] = acts.items()
        match act.verb, act.words:
            case "throw", (slot, place, attribute, accuracy):
                self._throw(int(slot), int(place), attribute, accuracy)
            case "move", (place,):
                self.log.append(events.Moved(seat, self._thrown.figure.name, int(place)))
                self._arrive(int(place))
            case "attribute", (attribute,):
                self._colour_clear_figures(attribute)
            case "play", (slot,):
                self.playing = seat, int(slot)
                self._open([self.playing])
            case "pass", ():
                self._pass(seat)

    def tossed(self, value: int) -> None:
        if self.throw is None:
            self._start(value, tossed=True)
        elif (place := self.throw.landing(value)) is not None:
            self.landed = place
            self._open([(self.turn, self.throw.slot)])
        elif self.players[self.turn].retries:
            self.players[self.turn].retries -= 1
            self.log.append(events.Missed(self.turn, again=True))
            self.need = Toss(self.throw.bound)
        else:
            self.log.append(events.Missed(self.turn, again=False))
            self.players[self.turn].used |= {self.throw.slot}
            self._end_turn()

    def opened(self, secrets: Mapping[int, Mapping[int, Secret]]) -> None:
        for seat, own in secrets.items():
            shown = list(self.players[seat].shown)
            for slot, secret in own.items():
                shown[slot] = kits.piece_in(secret)
            self.players[seat].shown = tuple(shown)
        if self.playing:
            self._play(*self.playing)
        elif self.phase == "roll":
            self._stand()
        elif self.phase == "gate":
            self._turn_gate()
        else:
            self._declare_result()

    def _ask(self, phase: Phase, *seats: int) -> None:
        self.phase = phase
        self.need = Decide(seats, phase)

    def _open(self, slots: Sequence[tuple[int, int]]) -> None:
        """Have these pieces shown, and go on. A piece that was shown before needs no step."""
        if sealed := tuple((s, slot) for s, slot in slots if not self.players[s].shown[slot]):
            self.need = Open(sealed)
        else:
            self.opened({})

    # A turn

    def _choose_first(self) -> None:
        if (first := self.setup.option("first")) == "tossed":
            self.phase, self.need = "first", Toss(len(self.seats))
        else:
            self._start(int(first), tossed=False)

    def _start(self, seat: int, tossed: bool) -> None:
        self.first = self.turn = seat
        self.log.append(events.Started(seat, tossed))
        self._ask("place", *self.seats)

    def _place(self, slots: Mapping[int, int]) -> None:
        for seat, slot in slots.items():
            self.players[seat].unused -= {slot}
            self.field[seat] = Spot(slot)
        self.log.append(events.GatesPlaced())
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.turns += 1
        self.log.append(events.TurnBegan(self.turns, self.turn))
        if not self.unused(self.turn, "figures"):
            self._take_back(self.turn)
        self._ask("throw", self.turn)

    def _take_back(self, seat: int) -> None:
        player = self.players[seat]
        if back := player.used.difference(self.rules.slots["abilities"]):
            player.used -= back
            player.unused |= back
            self.log.append(events.TookBack(seat))

    def _end_turn(self) -> None:
        self.throw = self.battle = None
        if self.turns == LAST_TURN:
            self.log.append(events.TurnsRanOut())
            self._finish()
            return
        if not self.extra_turn:
            self.turn = (self.turn + 1) % len(self.seats)
        self.extra_turn = False
        if self.field:
            self._begin_turn()
        else:
            self._ask("place", *self.seats)

    # A throw

    @property
    def _thrown(self) -> Stand:
        assert self.throw is not None
        figure = self.players[self.turn].shown[self.throw.slot]
        assert isinstance(figure, Figure)
        return Stand(self.turn, self.throw.slot, figure)

    def _throw(self, slot: int, place: int, attribute: str, accuracy: str) -> None:
        seat, player = self.turn, self.players[self.turn]
        for left, stand in self.stands(seat).items():
            if stand.slot == slot:
                self.field[left] = Spot(self.field[left].slot)
                self.log.append(events.PickedUp(seat, stand.figure.name, left))
        odds = ACCURACY[accuracy].aimed(player.aim)
        player.aim = 0
        player.unused -= {slot}
        before, after = player.declared[:slot], player.declared[slot + 1 :]
        player.declared = (*before, (attribute, accuracy), *after)
        name = figure.name if (figure := player.shown[slot]) else None
        self.log.append(events.Threw(seat, name, attribute, accuracy, place, odds.hit))
        self.throw = Throw(slot, place, tuple(sorted(self.field.keys() - {place})), odds)
        self.phase, self.need = "roll", Toss(self.throw.bound)

    def _stand(self) -> None:
        assert self.throw is not None
        strayed = self.landed != self.throw.place
        self.log.append(events.Stood(self.turn, self._thrown.figure.name, self.landed, strayed))
        self._arrive(self.landed)

    def _arrive(self, place: int) -> None:
        self.landed = place
        spot = self.field[place]
        if spot.stand is None:
            self.field[place] = Spot(spot.slot, self._thrown)
            self._end_turn()
        elif spot.stand.seat != self.turn:
            self._begin_battle(spot.stand)
        elif self.refuges(self.turn):
            self._ask("move", self.turn)
        else:
            self._take_gate(self.turn)

    def _take_gate(self, seat: int) -> None:
        self._award_gate(seat)
        if len(self.players[seat].won) == self.rules.gates_to_win:
            self._finish()
        elif self.battle:
            self._ask("after", self.turn)
        else:
            self._end_turn()

    def _award_gate(self, seat: int) -> None:
        spot, taker = self.field.pop(self.landed), self.players[seat]
        assert spot.stand is not None
        for owner, slot in (spot.stand[:2], self._thrown[:2], *self.supports):
            self.players[owner].used |= {slot}
        self.throw, self.supports, self.passes = None, (), 0
        taker.won += ((self.landed, spot.slot),)
        self.log.append(events.GateTaken(seat, self.landed, len(taker.won), bool(self.battle)))

    # A battle

    def _begin_battle(self, standing: Stand) -> None:
        defender, thrower = self._fighter(standing), self._fighter(self._thrown)
        self.battle = Battle(self.landed, defender, thrower)
        figures = thrower.figure.name, defender.figure.name
        self.log.append(events.BattleBegan(self.landed, (thrower.seat, defender.seat), figures))
        if defender.attribute == thrower.attribute == CLEAR:
            self._ask("attribute", defender.seat)
        else:
            coloured = thrower if defender.attribute == CLEAR else defender
            self._colour_clear_figures(coloured.attribute)

    def _fighter(self, stand: Stand) -> Fighter:
        player = self.players[stand.seat]
        charges, player.charges = player.charges, ()
        return Fighter(stand.seat, stand.figure, stand.figure.attribute, charges)

    def _colour_clear_figures(self, attribute: str) -> None:
        for fighter in (self.fight.thrower, self.fight.defender):
            if fighter.attribute == CLEAR:
                self.battle = self.fight.with_attribute(fighter.seat, attribute)
                self.log.append(events.TookAttribute(fighter.seat, fighter.figure.name, attribute))
        self.phase = "gate"
        self._open([(self.landed, self.field[self.landed].slot)])

    def _turn_gate(self) -> None:
        gate = self.players[self.landed].shown[self.field[self.landed].slot]
        assert isinstance(gate, Gate)
        self.battle = replace(self.fight, gate=gate)
        self.log.append(events.GateTurned(self.landed, gate.name, self.fight.sums))
        self._ask("battle", self.turn)

    def _pass(self, seat: int) -> None:
        self.passes += 1
        battle = self.fight
        if self.phase == "battle":
            self.log.append(events.Passed(seat))
        if self.passes < 2:
            self._ask(self.phase, battle.opponent(seat).seat)
        elif self.phase == "battle":
            lowest = Rule.LOWEST_WINS in battle.rules
            self.log.append(events.BattleEnded(battle.sums, battle.winner, lowest))
            self._take_gate(battle.winner)
        else:
            self.passes = 0
            self._end_turn()

    # Abilities and supports

    def _play(self, seat: int, slot: int) -> None:
        player = self.players[seat]
        card = player.shown[slot]
        assert isinstance(card, Playable)
        self.playing = None
        player.unused -= {slot}
        if isinstance(card, Ability):
            player.used |= {slot}
        else:
            self.supports += ((seat, slot),)
        if self.phase == "battle":
            self.battle, self.passes = self.fight.after(seat, card), 0
            self.log.append(events.Played(seat, card.name, self.fight.sums))
            self._ask("battle", self.fight.opponent(seat).seat)
        else:
            assert isinstance(card, Ability)
            self.log.append(events.Played(seat, card.name, None))
            self._prepare(seat, card)
            self._ask(self.phase, seat)

    def _prepare(self, seat: int, card: Ability) -> None:
        player = self.players[seat]
        for effect in card.effects:
            match effect:
                case Aim(chances):
                    player.aim += chances
                case Hinder(chances):
                    for other in self.players:
                        other.aim -= 0 if other is player else chances
                case Charge():
                    player.charges += (card,)
                case Knack.RETRY:
                    player.retries += 1
                case Knack.RECALL:
                    self._take_back(seat)
                case Knack.EXTRA_TURN:
                    self.extra_turn = True

    # Newcomers

    def replace(self, seats: Sequence[int]) -> None:
        """The game is first brought to its next need, which then waits for the new kits."""
        self.log += map(SeatReplaced, seats)
        if self.phase == "kit" and not self.suspended:
            return
        newcomers = set(seats)
        if self.suspended and isinstance(self.need, Decide):
            newcomers.update(self.need.seats)
            (self.phase, self.need), self.suspended = self.suspended, None
        fighters = {self.fight.thrower.seat, self.fight.defender.seat} if self.battle else set()
        left = fighters - set(seats)
        if left != fighters and self.phase != "after":
            self._void_battle(left)
        for seat in seats:
            self._clear_seat(seat)
        if self.phase == "over" or max(self.standing()) == self.rules.gates_to_win:
            self._finish()
        elif left != fighters:
            self.playing, self.supports, self.passes = None, (), 0
            self._end_turn()
        elif self.phase == "gate":
            self._open([(self.landed, self.field[self.landed].slot)])
        elif self.turn in seats and self.phase in ("throw", "roll", "move"):
            self.throw = self.playing = None
            self._ask("throw", self.turn)
        if not isinstance(self.need, Over):
            self.suspended = self.phase, self.need
            self.phase, self.need = "kit", self._kits_of(tuple(sorted(newcomers)))

    def _void_battle(self, left: set[int]) -> None:
        self.playing = None
        for opponent in left:
            self._award_gate(opponent)

    def _clear_seat(self, seat: int) -> None:
        player = self._new_player()
        player.won, self.players[seat] = self.players[seat].won, player
        self.extra_turn &= self.turn != seat
        for place in self.stands(seat):
            self.field[place] = Spot(self.field[place].slot)
        if seat in self.field:
            first = self.rules.slots["gates"][0]
            self.field[seat] = Spot(first, self.field[seat].stand)
            player.unused -= {first}

    # The end

    def _finish(self) -> None:
        self.phase, self.battle = "over", None
        slots = range(len(self.rules.kinds))
        self._open([(seat, slot) for seat in self.leaders() for slot in slots])

    def _declare_result(self) -> None:
        for seat in self.leaders():
            names = tuple(piece.name for piece in self.players[seat].shown if piece)
            self.log.append(events.KitOpened(seat, names))
        self.need = Over(self.standing(), self.leaders())
