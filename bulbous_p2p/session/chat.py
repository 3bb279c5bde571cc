"""Our own chat lines, on their way out of any phase."""

from collections import deque
from collections.abc import Callable

from bulbous_p2p.i18n import _
from bulbous_p2p.session.phase import Phase
from bulbous_p2p.table.limits import CHAT_CHARACTERS, CHAT_LINES_WAITING, Rate
from bulbous_p2p.table.text import clean


class Chat:
    """Sends more slowly than the others allow, so that a pasted text arrives whole."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._waiting = deque[str]()
        self._rate = Rate(per_second=1.3, burst=6)

    def add(self, text: str, phase: Phase) -> None:
        line = clean(text)
        if refusal := phase.why_no_chat():
            self._tell(refusal)
        elif len(line) > CHAT_CHARACTERS:
            too_long = _("Not sent: a chat line holds {limit} characters. Say it in parts.")
            self._tell(too_long.format(limit=CHAT_CHARACTERS))
        elif len(self._waiting) >= CHAT_LINES_WAITING:
            self._tell(_("Not sent: too many lines are still waiting. Say it again in a while."))
        elif line:
            self._waiting.append(line)
            if len(self._waiting) == 3:
                self._tell(_("Chat goes out at about a line a second, so the rest will follow."))

    def send_due(self, phase: Phase, now: float) -> None:
        while self._waiting and not phase.why_no_chat() and self._rate.allows(now):
            phase.say(self._waiting.popleft())

    def give_up(self) -> None:
        if self._waiting:
            self._tell(_("Lines of chat that were not sent: {n}.").format(n=len(self._waiting)))
            self._waiting.clear()
