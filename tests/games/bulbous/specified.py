"""A second referee, written from protocol/bulbous.md alone. It shares no code with the engine.

`Specified.game` is a generator: it yields each need as a tuple, and is sent the answer.
"""

from itertools import permutations

COLOURS = ["red", "blue", "green", "yellow"]
TRIANGLE = {"red", "yellow"}
DECK = [c + face for c in "RBGY" for face in [*"3456789", "x2"]] + ["JC", "JT"]


def value(card):
    return int(card[1]) if card[1].isdigit() else 0


def colour(creature):
    return creature[:-2]


def highest(values):
    return [seat for seat in sorted(values) if values[seat] == max(values.values())]


class Specified:
    def __init__(self, revision, players, rules, symbol, teams):
        self.revision, self.n, self.symbol = revision, players, symbol
        self.revised, self.teams = rules == "revised", teams == "yes"
        self.limit, self.places = (9, 2) if players == 2 else (7, 1)
        self.pile, self.hand, self.seals = 0, [0] * players, [0] * players
        self.centre, self.bulbs = set(), {}

    def seatings(self):
        if self.n == 2:
            both = [[["red", "yellow"], ["blue", "green"]], [["blue", "green"], ["red", "yellow"]]]
            return {"tossed": both, "triangle": both[:1], "circle": both[1:]}[self.symbol]
        orders = list(permutations(COLOURS, self.n))
        if self.teams:
            orders = [o for o in orders if (o[0] in TRIANGLE) == (o[2] in TRIANGLE)]
        return [[[c] for c in order] for order in orders]

    def round_the_table(self, first):
        return [(first + step) % self.n for step in range(self.n)]

    def complete(self, creature):
        return len(self.bulbs[creature]) == int(creature[-1])

    def game(self):
        toss = yield "Toss", self.n * len(self.seatings())
        self.colours, self.governor = self.seatings()[toss // self.n], toss % self.n
        self.in_play = {c for own in self.colours for c in own}
        letters = {c[0].upper() for c in self.in_play} | {"J"}
        self.discards = {card for card in DECK if card[0] in letters}
        self.reserve = [{f"{c}-{size}" for c in own for size in "1234"} for own in self.colours]
        yield from self.refill(0)
        for number in range(1, 101):
            yield from self.activate()
            last = number == 100 or not all(self.reserve)
            yield from self.tricks()
            if last:
                break
            if any(map(self.complete, self.centre)):
                yield from self.refill(self.governor if self.revised else 0)
            self.governor = (self.governor + 1) % self.n
            self.centre = {c for c in self.centre if not self.complete(c)}
        yield self.result()

    def refill(self, first):
        seats = self.round_the_table(first)
        yield from self.draw([s for s in seats for _ in range(self.limit - self.hand[s])])

    def draw(self, queue):
        while queue:
            if not self.pile:
                yield "Shuffle", tuple(card for card in DECK if card in self.discards)
                self.pile, self.discards = len(self.discards), set()
            to, queue = queue[: self.pile], queue[self.pile :]
            yield "Deal", tuple(to)
            self.pile -= len(to)
            for seat in to:
                self.hand[seat] += 1

    def decide(self, seats, topic):
        moves = yield "Decide", tuple(seats), topic
        for seat in seats:
            self.seals[seat] += len(moves[seat].secrets)
        return moves

    def open(self, seats):
        return (yield "Open", tuple((seat, self.seals[seat] - 1) for seat in sorted(seats)))

    def due(self, seat):
        active = [colour(c) for c in self.centre if colour(c) in self.colours[seat]]
        if self.revised:
            return len({colour(c) for c in self.reserve[seat]} - set(active))
        return min(len(self.reserve[seat]), self.places - len(active))

    def activate(self):
        if seats := [seat for seat in range(self.n) if self.due(seat)]:
            yield from self.decide(seats, "activate")
            for seat, secret in (yield from self.open(seats)).items():
                assert len(secret.words) == self.due(seat)
                self.reserve[seat] -= set(secret.words)
                self.centre |= set(secret.words)
                self.bulbs |= {creature: [] for creature in secret.words}

    def tricks(self):
        waiting = set(self.centre)
        while waiting:
            named = (yield from self.decide([self.governor], "target"))[self.governor].words
            assert len(named) == (len(waiting) if self.revised else 1)
            for creature in named:
                waiting.remove(creature)
                yield from self.trick(creature)
                placed = sum(map(len, self.bulbs.values()))
                if self.revision == 2 and self.revised and placed == 14 * self.n:
                    yield self.result()

    def give_up(self, seat, cards):
        self.hand[seat] -= len(cards)
        self.discards |= set(cards)

    def trick(self, creature):
        bettors = []
        for seat in self.round_the_table(self.governor):
            move = (yield from self.decide([seat], "action"))[seat]
            if move.verb == "bet":
                bettors.append(seat)
                self.hand[seat] -= int(move.words[0])
            elif move.verb == "swap":
                self.give_up(seat, move.cards)
                yield from self.draw([seat] * len(move.cards))
            elif not self.revised or self.hand[seat] < self.limit:
                yield from self.draw([seat])
                if self.hand[seat] > self.limit:
                    self.give_up(seat, (yield from self.decide([seat], "discard"))[seat].cards)
        if not bettors:
            return
        bets = {seat: secret.cards for seat, secret in (yield from self.open(bettors)).items()}
        worths = {
            seat: sum(map(value, cards)) * (2 if any("x2" in card for card in cards) else 1)
            for seat, cards in bets.items()
        }
        best = [seat for seat in bets if {"JC", "JT"} & set(bets[seat])] or highest(worths)
        if len(best) > 1:
            yield from self.decide(best, "tiebreak")
            added = yield from self.open(best)
            for seat, secret in added.items():
                self.give_up(seat, secret.cards)
            best = highest({seat: value(it.cards[0]) for seat, it in added.items() if it.cards})
        for seat in best:
            if not self.revised or sum(own.count(seat) for own in self.bulbs.values()) < 14:
                self.bulbs[creature].append(seat)
        self.discards.update(*bets.values())

    def total(self, seat):
        points, controlled = 0, []
        for creature, placed in self.bulbs.items():
            points += placed.count(seat)
            most = highest({s: placed.count(s) for s in range(self.n)})
            if self.complete(creature) and seat in most:
                points += 3 if len(most) == 1 else 1
                controlled.append(creature)
        points += 5 * (set(map(colour, controlled)) == self.in_play)
        if self.revised:
            return points + 10 * (len({creature[-1] for creature in controlled}) == 4)
        return points + 5 * (len({colour(creature) in TRIANGLE for creature in controlled}) == 2)

    def result(self):
        totals = tuple(map(self.total, range(self.n)))
        partner = [totals[(seat + 2) % 4] if self.teams else 0 for seat in range(self.n)]
        sums = {seat: totals[seat] + partner[seat] for seat in range(self.n)}
        return "Over", totals, tuple(highest(sums))
