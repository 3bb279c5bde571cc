"""Bakugan once more, written from protocol/bakugan.md. It shares no code with the game.

`course` yields each need, and is sent its answer. It takes every answer to be legal.
"""

import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[3]
DATA = tomllib.loads((ROOT / "bulbous_p2p/games/bakugan/catalogue.toml").read_text("utf-8"))
PIECES = {
    name: {"name": name, **fields}
    for kind in ("figures", "gates", "abilities", "supports")
    for name, fields in DATA[kind].items()
}
ATTRIBUTES = ["fire", "water", "earth", "light", "darkness", "wind"]
ODDS = {"sure": (16, 2), "fair": (13, 3), "wild": (10, 4)}


def effects(piece):
    return [text.split() for text in piece.get("effects", [])]


class Referee:
    def __init__(self, players, big, first, season, catalogue):
        self.seats, self.first = tuple(range(players)), first
        scale = 2 if big == "yes" else 1
        self.size, self.goal = scale * (8 + int(season)), 3 * scale
        self.figures = set(range(3 * scale))
        self.unused = [set(range(self.size)) for _ in self.seats]
        self.used = [set() for _ in self.seats]
        self.shown, self.field, self.totals = {}, {}, None
        self.won, self.aim, self.retries, self.charge = (Counter() for _ in range(4))

    def course(self):
        yield "decide", self.seats, "kit"
        t = (yield "toss", len(self.seats)) if self.first == "tossed" else int(self.first)
        for _ in range(300):
            self.extra = False
            yield from self.turn(t)
            if self.goal in self.won.values():
                break
            t = t if self.extra else (t + 1) % len(self.seats)
        won = tuple(self.won[seat] for seat in self.seats)
        winners = tuple(seat for seat in self.seats if won[seat] == max(won))
        yield from self.open(*((seat, slot) for seat in winners for slot in range(self.size)))
        yield "over", won, winners

    def open(self, *slots):
        if closed := tuple(slot for slot in slots if slot not in self.shown):
            names = yield "open", closed
            self.shown |= {slot: PIECES[name] for slot, name in zip(closed, names, strict=True)}
        return self.shown[slots[0]]

    def ask(self, seat, topic):
        return (yield "decide", (seat,), topic)[seat]

    def take_back(self, seat):
        self.unused[seat] |= self.used[seat]
        self.used[seat] = set()

    def take(self, seat, place, spent):
        self.won[seat] += 1
        for owner, slot in (self.field.pop(place)[1], *spent):
            self.used[owner].add(slot)

    def turn(self, t):
        if not self.field:
            for seat, (_, slot) in (yield "decide", self.seats, "place").items():
                self.unused[seat].remove(int(slot))
                self.field[seat] = [int(slot), None]
        if not self.unused[t] & self.figures:
            self.take_back(t)
        while (move := (yield from self.ask(t, "throw")))[0] == "play":
            yield from self.play(t, move)
        figure, place = (t, int(move[1])), int(move[2])
        self.unused[t].discard(figure[1])
        for spot in self.field.values():
            spot[1] = None if spot[1] == figure else spot[1]
        hit = min(max(ODDS[move[4]][0] + self.aim.pop(t, 0), 1), 20)
        stray = min(ODDS[move[4]][1], 20 - hit)
        others = sorted(set(self.field) - {place})
        while (v := (yield "toss", 20 * max(1, len(others)))) % 20 >= hit:
            if v % 20 < hit + stray and others:
                place = others[v // 20]
                break
            if not self.retries[t]:
                return self.used[t].add(figure[1])
            self.retries[t] -= 1
        yield from self.open(figure)
        own = {at for at, (_, standing) in self.field.items() if standing and standing[0] == t}
        if place in own:
            if own == set(self.field):
                return self.take(t, place, [figure])
            place = int((yield from self.ask(t, "move"))[1])
        if self.field[place][1]:
            return (yield from self.battle(place, figure, self.field[place][1]))
        self.field[place][1] = figure
        return None

    def battle(self, place, thrown, standing):
        t, defender = thrown[0], standing[0]
        other = {t: defender, defender: t}
        figures = {t: self.shown[thrown], defender: self.shown[standing]}
        present = {seat: figure["attribute"] for seat, figure in figures.items()}
        charges = {seat: self.charge.pop(seat, 0) for seat in figures}
        if "clear" in present.values():
            coloured = set(present.values()) - {"clear"}
            [attribute] = coloured or (yield from self.ask(defender, "attribute"))[1:]
            present = dict.fromkeys(present, attribute)
        gate = yield from self.open((place, self.field[place][0]))
        told, spent = [(None, effect) for effect in effects(gate)], [thrown]
        seat, passes = t, 0
        while passes < 2:
            move = yield from self.ask(seat, "battle")
            passes = passes + 1 if move[0] == "pass" else 0
            card = {} if passes else (yield from self.play(seat, move))
            spent += [(seat, int(move[1]))] if card.get("name") in DATA["supports"] else []
            for effect in effects(card):
                told.append((seat, effect))
                if effect[0] == "become":
                    present[seat] = effect[1]
                elif effect == ["shift"]:
                    first, second = figures[seat]["attribute"], figures[seat]["second"]
                    present[seat] = first if present[seat] == second else second
            seat = other[seat]

        rules = [effect[0] for _, effect in told]
        self.totals = {}
        for seat in figures:
            g = figures[other[seat] if "swap-power" in rules else seat]["g"] + charges[seat]
            times = 0 if "no-bonus" in rules else 2 if "double-bonus" in rules else 1
            g += times * gate["bonuses"][ATTRIBUTES.index(present[seat])]
            for by, (word, *rest) in told:
                if word == "favour" and rest[0] == figures[seat]["name"]:
                    g += int(rest[1])
                elif word == "boost" and by == seat:
                    g += int(rest[0])
                elif word == "drain" and by != seat:
                    g = max(0, g - int(rest[0]))
            self.totals[seat] = g
        lowest = [rule for rule in rules if rule.endswith("-wins")][-1:] == ["lowest-wins"]
        winner = (min if lowest else max)((defender, t), key=self.totals.get)
        self.take(winner, place, spent)
        for seat in (t, defender) if self.won[winner] < self.goal else ():
            while (move := (yield from self.ask(seat, "after")))[0] == "play":
                yield from self.play(seat, move)

    def play(self, seat, move):
        card = yield from self.open((seat, int(move[1])))
        self.unused[seat].remove(int(move[1]))
        for effect in effects(card):
            match effect:
                case ["aim", amount]:
                    self.aim[seat] += int(amount)
                case ["hinder", amount]:
                    self.aim.subtract({it: int(amount) for it in self.seats if it != seat})
                case ["charge", amount]:
                    self.charge[seat] += int(amount)
                case ["retry"]:
                    self.retries[seat] += 1
                case ["recall"]:
                    self.take_back(seat)
                case ["extra-turn"]:
                    self.extra = True
        return card
