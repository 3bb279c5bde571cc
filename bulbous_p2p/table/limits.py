"""The stated limits, each above anything that real play brings, and a meter for rates."""

MESSAGE_BYTES = 256 * 1024
FILE_BYTES = 64 * 1024 * 1024
FILE_RECORDS = 100_000
ENTRY_BYTES = 16 * 1024
EVIDENCE_BYTES = 256 * 1024
NAME_CHARACTERS = 24
CHAT_CHARACTERS = 500
CHAT_LINES_WAITING = 200
SPECTATORS = 32
SEATS = 8
ENTRANTS = 64
ROUNDS = 20
TOURNAMENT_BOTS = 8
"""That an organiser enters. Each has sockets and threads of its own."""
RECORD_BYTES = 4 * 1024 * 1024
"""Of a transcript that a tournament passes round."""
PROPOSALS = 24
"""Continuations that one seat of a game's first table can open."""
NEWCOMER_PROPOSALS = 8
"""Those that all the newcomers whom it brought in can open, between them."""
TIMER_SECONDS = 3600
SEALS_IN_A_MOVE = 32
WORDS_IN_A_MOVE = 16


class Rate:
    """A token bucket: allows `burst` things at once, and `per_second` in the long run."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._tokens = float(burst)
        self._then: float | None = None

    def allows(self, now: float) -> bool:
        earned = 0.0 if self._then is None else (now - self._then) * self._per_second
        self._tokens = min(self._burst, self._tokens + earned)
        self._then = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
