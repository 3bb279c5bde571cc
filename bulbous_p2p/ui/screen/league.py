"""The league and the player's own record. Each opens at once, and checks the games behind it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from bulbous_p2p.audit.results import GameResult
from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import _, pgettext
from bulbous_p2p.league import text
from bulbous_p2p.league.club import club_in
from bulbous_p2p.league.gathering import Gathering, own_folders
from bulbous_p2p.league.ratings import Rating
from bulbous_p2p.league.stats import Stats, no_record_text, own_keys
from bulbous_p2p.league.tables import Entry, League, Ranking, Season
from bulbous_p2p.store.home import typed_path
from bulbous_p2p.ui.screen import entry
from bulbous_p2p.ui.screen.bars import draw_header
from bulbous_p2p.ui.screen.canvas import Canvas
from bulbous_p2p.ui.screen.menu import Menu, Row, following
from bulbous_p2p.ui.screen.page import Key, Page
from bulbous_p2p.ui.screen.reader import Reader
from bulbous_p2p.ui.screen.saving import ask_to_save, file_name
from bulbous_p2p.ui.screen.widgets import Drawing, Prose, header


class _Checking(Page):
    """A page about the games in some folders. `league` is None until they have been checked."""

    def __init__(self, folders: Sequence[str]) -> None:
        super().__init__()
        self.league: League | None = None
        self.results: list[GameResult] = []
        self.left_out: list[str] = []
        self._folders, self._wanted, self._progress = folders, True, ""

    def on_mount(self) -> None:
        self.stage.in_background(self._check, self.take, self._failed)

    def _check(self) -> League:
        club, games = club_in(self._folders), Gathering(self._folders)
        with closing(games.check()) as each:
            for done, _game in enumerate(each, 1):
                self._progress = f" {done}/{games.total}"
                if not self._wanted:
                    break
        self.results, self.left_out = games.results, games.left_out
        return League(games.results, club)

    def take(self, league: League) -> None:
        self.league = league

    def _failed(self, problem: Problem) -> None:
        if self._wanted:
            self.close()
            raise problem

    def progress(self) -> str:
        return _("Checking the games…") + self._progress

    def tick(self, now: float) -> float | None:
        return None if self.league else 0.25

    def closed(self) -> None:
        self._wanted = False


def _table(lines: Sequence[str]) -> Drawing:
    """Its first line has the headings."""

    def draw(canvas: Canvas) -> None:
        for y, line in enumerate(lines):
            canvas.centre(y, line, "text" if y else "gold bold")

    drawing = Drawing(draw)
    drawing.styles.height = len(lines) + 1
    return drawing


class RecordPage(_Checking):
    def __init__(self, name: str) -> None:
        super().__init__(own_folders())
        self._player, self._scroller = name, VerticalScroll()
        self._notice = Prose(
            lambda: [(no_record_text() if self.league else self.progress(), "faint")], "centred"
        )

    def compose(self) -> ComposeResult:
        yield from (header(_("My record")), self._notice, self._scroller)

    def take(self, league: League) -> None:
        super().take(league)
        sections = list(Stats(league, own_keys(self._player)).sections())
        if sections and self._wanted:
            self._notice.display = False
            self._scroller.mount_all(map(_table, sections))


class LeaguePage(_Checking):
    def __init__(self, folder: str = "") -> None:
        super().__init__([folder] if folder else own_folders())
        self._folder, self._game, self._bots = folder, "", False
        self._headings, self._rows = "", list[Row]()
        self._menu = Menu(lambda: self._rows or [Row(self._why_empty())])

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw_header, "header")
        yield Drawing(lambda row: row.write(2, 0, self._headings, "gold bold"), "row")
        yield self._menu
        yield Drawing(self._draw_history, "history")

    @property
    def _ranking(self) -> Ranking | None:
        rankings = self.league.rankings if self.league else []
        return next((it for it in rankings if it.game == self._game), next(iter(rankings), None))

    def take(self, league: League) -> None:
        super().take(league)
        self._list()

    def _list(self) -> None:
        self._headings, self._rows = "", []
        if ranking := self._ranking:
            entries = ranking.shown(self._bots)
            cells = text.ranking_cells(entries, rare=False)
            self._headings, *lines = text.aligned(cells, left=(1, 2), widest=24)
            self._rows = [
                Row(line, partial(self._show_player, ranking, it), item=it.member.key)
                for line, it in zip(lines, entries, strict=True)
            ]

    def _why_empty(self) -> str:
        return _("No games here. F opens a club's folder.") if self.league else self.progress()

    def _draw_header(self, row: Canvas) -> None:
        title = (self.league and self.league.club.title[:30]) or _("League")
        about = ""
        if self.league and (ranking := self._ranking):
            since, games = self.league.season.since, text.games_text(len(ranking.results))
            about = f"{ranking.title} · {since.year if since else _('All time')} · {games}"
        draw_header(row, title, about)

    def _draw_history(self, canvas: Canvas) -> None:
        ranking, row = self._ranking, self._menu.row
        if not (ranking and row and (chosen := ranking.entries.get(str(row.item)))):
            return
        inside = canvas.box(
            title=_("{name}'s rating, game by game").format(name=chosen.member.name)
        )
        if chosen.history:
            _draw_columns(inside, [Rating().points, *(it.points for _game, it in chosen.history)])
        else:
            reason = _("A rating needs a finished game against a player on another computer.")
            inside.passage(1, [(reason, "faint")])

    def keymap(self) -> list[Key]:
        keys = [Key("f", self._ask_folder, _("folder"), _("Show the league of a club's folder."))]
        if (league := self.league) and (ranking := self._ranking):
            games = [it.game for it in league.rankings]
            other_game = partial(self._choose, following(games, ranking.game), self._bots)
            with_bots = partial(self._choose, ranking.game, not self._bots)
            save = partial(self._save, league)
            keys = [
                Key("enter", None, pgettext("league", "record"), _("This player, head to head.")),
                Key("g", other_game, pgettext("league", "game") * (len(games) > 1)),
                Key("s", partial(self._next_season, league), pgettext("league", "season")),
                Key("b", with_bots, about=_("Show or hide the bots that another seat ran.")),
                Key("w", save, pgettext("league", "save"), _("Save the league as a page.")),
                *keys,
            ]
        return [*keys, *super().keymap()]

    def _choose(self, game: str, bots: bool) -> None:
        self._game, self._bots = game, bots
        self._list()

    def _next_season(self, league: League) -> None:
        """All time, and then each year that has a game, the latest first."""
        games = League(self.results, league.club).results
        years = sorted({it.date.year for it in games if it.date}, reverse=True)
        seasons = [Season(), *(Season(date(year, 1, 1), date(year, 12, 31)) for year in years)]
        self.take(League(self.results, league.club, following(seasons, league.season)))

    def _show_player(self, ranking: Ranking, player: Entry) -> None:
        met = [(text.name_of(it), record) for it, record in ranking.opponents(player.member, True)]
        cells = text.opponent_cells(pgettext("league", "Against"), met)
        notes = [(note, "faint", "• ") for note in self._notes()]
        title = f"{text.name_of(player.member)} · {ranking.title} · {text.rating_text(player)}"
        table = _table(list(text.aligned(cells, left=(0,))))
        self.stage.open(Reader(title, table, Prose(lambda: notes)))

    def _notes(self) -> Iterator[str]:
        if self.league:
            yield from (*text.notes(self.league, self._bots), *self.league.changes.notes)
        yield from self.left_out

    def _ask_folder(self) -> None:
        def done(typed: str) -> None:
            # A folder that is dragged into a terminal comes in quotation marks.
            if folder := typed.strip("'\""):
                self.stage.open(LeaguePage(str(typed_path(folder))))

        self.stage.open(entry.Entry(_("The club's folder:"), done, self._folder))

    def _save(self, league: League) -> None:
        def content() -> bytes:
            from bulbous_p2p.league.page import as_html

            return as_html(league, self._bots).encode()

        stem = file_name(str(date.today()), league.club.title or _("League"))
        ask_to_save(self.stage, stem, ".html", content)


def _draw_columns(canvas: Canvas, ratings: Sequence[int]) -> None:
    """Where there are more games than columns, each column shows the last of its games."""
    low, high = min(ratings), max(ratings)
    canvas.write(1, canvas.height - 1, f"{low:4}", "faint")
    if high > low:
        canvas.write(1, 0, f"{high:4}", "faint")
    plot = canvas.part(6, 0, canvas.width - 7, canvas.height)
    columns = min(plot.width, 4 * len(ratings))
    for x in range(columns):
        rating = ratings[((x + 1) * len(ratings) - 1) // columns]
        halves = 1 + round((2 * plot.height - 1) * (rating - low) / max(1, high - low))
        for up in range((halves + 1) // 2):
            plot.write(x, plot.height - 1 - up, "█" if 2 * up + 1 < halves else "▄", "accent")
