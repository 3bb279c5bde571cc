"""A client's timer for one timed decision."""

LONGEST_GAP = 3.0


class Countdown:
    """Counts down while it is being looked at, and starts again after the computer has slept.

    Call `left` at least once a second, with `time.time()`: that clock runs on during sleep.
    """

    def __init__(self, seconds: int, now: float) -> None:
        self._seconds = seconds
        self._started = self._looked = now

    def left(self, now: float) -> float:
        if not 0 <= now - self._looked <= LONGEST_GAP:
            self._started = now
        self._looked = now
        return max(0.0, self._seconds - (now - self._started))
