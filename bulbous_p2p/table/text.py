"""Other people's text: what a name or a chat line may hold."""

import re
import unicodedata

from bulbous_p2p.table.limits import NAME_CHARACTERS

# Controls, direction marks and invisible characters. Listed by number, not by Unicode category,
# so that every version of Python accepts the same charters.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]"
)


def clean(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return " ".join(_UNSAFE.sub("", " ".join(text.split())).split())


def is_name(text: str) -> bool:
    fits = 1 <= len(text) <= NAME_CHARACTERS
    return fits and text == text.strip(" ") and not _UNSAFE.search(text)


def likeness(name: str) -> str:
    """Two names with the same likeness would be taken for one."""
    return unicodedata.normalize("NFKC", name).casefold()
