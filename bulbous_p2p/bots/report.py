"""What `bulbous simulate` says: its progress, and its results for people or for programs."""

from typing import Any, TextIO

from bulbous_p2p.bots.simulator import Match
from bulbous_p2p.bots.tally import Tally, interval
from bulbous_p2p.i18n import _, ngettext


class Progress:
    """One line that is rewritten on a terminal. Elsewhere, a new line for each tenth."""

    def __init__(self, games: int, stream: TextIO) -> None:
        self._games = games
        self._stream = stream
        self._live = stream.isatty()
        self._shown = 0

    def __call__(self, played: int) -> None:
        mark = played if self._live else played * 10 // self._games
        if mark > self._shown:
            self._shown = mark
            line = _("Games played: {played} of {games}").format(played=played, games=self._games)
            self._stream.write(f"\r{line}" if self._live else f"{line}\n")
            self._stream.flush()

    def close(self) -> None:
        if self._live and self._shown:
            self._stream.write("\n")


def as_json(match: Match, tally: Tally) -> dict[str, Any]:
    games = tally.games
    return {
        "games": games,
        "win_share": [float(wins / games) for wins in tally.wins],
        "interval": [[round(end, 4) for end in interval(wins, games)] for wins in tally.wins],
        "mean_score": [round(points / games, 2) for points in tally.points],
        "seat_win_share": [float(wins / games) for wins in tally.seat_wins],
        "moves": {
            "mean": round(tally.moves / games, 1),
            "min": tally.shortest,
            "max": tally.longest,
        },
        "bots": list(match.bots),
        "game": match.setup.game,
        "options": dict(match.setup.options),
        "seed": match.seed,
    }


def as_text(match: Match, tally: Tally) -> str:
    games = tally.games
    rows = [(_("Bot"), _("Wins"), _("95% interval"), _("Mean score"))]
    for bot, wins, points in zip(match.bots, tally.wins, tally.points, strict=True):
        low, high = interval(wins, games)
        share = float(wins / games)
        rows.append((bot, f"{share:.1%}", f"{low:.1%} - {high:.1%}", f"{points / games:.1f}"))
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    heading = ngettext(
        "{games} game, seed {seed}. Seats rotate, and winners share a win evenly.",
        "{games} games, seed {seed}. Seats rotate, and winners share a win evenly.",
        games,
    )
    return "\n".join(
        [
            heading.format(games=games, seed=match.seed),
            "",
            *("  ".join([bot.ljust(first), *map(str.rjust, cells, rest)]) for bot, *cells in rows),
            "",
            _("Wins by seat: {shares}").format(
                shares=", ".join(f"{float(wins / games):.1%}" for wins in tally.seat_wins)
            ),
            _("Moves in a game: {mean} on average, from {least} to {most}").format(
                mean=f"{tally.moves / games:.1f}", least=tally.shortest, most=tally.longest
            ),
        ]
    )
