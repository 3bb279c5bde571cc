"""Gathers the results of the games in some folders, with a word on each file that is left out."""

from collections.abc import Generator, Sequence

from bulbous_p2p.audit import cache, copies, sources
from bulbous_p2p.audit.results import GameResult
from bulbous_p2p.i18n import _
from bulbous_p2p.store.home import games_folder, tournaments_folder
from bulbous_p2p.wording.self_test import require_self_test


def own_folders() -> list[str]:
    """A tournament leaves every table's transcript with each entrant, so those count too."""
    return [str(it) for it in (games_folder(), tournaments_folder()) if it.is_dir()]


class Gathering:
    """`check` fills `results` and `left_out`, and yields after each of the `total` games."""

    def __init__(self, paths: Sequence[str]) -> None:
        """Raises `Problem`."""
        require_self_test()
        sources.require(paths)
        self._games = copies.by_table(map(sources.source, sources.names_in(paths)))
        self.total = len(self._games)
        self.results: list[GameResult] = []
        self.left_out: list[str] = []

    def check(self, workers: int = 1) -> Generator[None, None, None]:
        checks = cache.check_all(self._games, workers)
        try:
            for checked in checks:
                self.results += [checked.result] if checked.result else []
                for name, reason in checked.skipped:
                    text = _("{file} was left out. {reason}")
                    self.left_out.append(text.format(file=sources.shown(name), reason=reason))
                yield
        finally:
            checks.close()
