"""Other people's text: what a name or a chat line may hold."""

import re
import unicodedata

from bulbous_p2p.table.limits import NAME_CHARACTERS

# Controls, direction marks and invisible characters. Listed by number, not by Unicode category,
# so that every version of Python accepts the same charters.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]"
)
JOINERS = re.compile("[\u200c\u200d]")
"""Emoji, Persian and the scripts of India need them. Protocol 1 cannot carry them."""
# Listed for the same reason: `str.split` follows the Unicode tables of the Python that runs it.
_WHITE_SPACE = re.compile("[\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")


def clean(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    safe = _UNSAFE.sub("", _WHITE_SPACE.sub(" ", text))
    return _WHITE_SPACE.sub(" ", safe).strip(" ")


def is_name(text: str) -> bool:
    fits = 1 <= len(text) <= NAME_CHARACTERS
    bare = JOINERS.sub("", text)
    return fits and bare != "" and bare == bare.strip(" ") and not _UNSAFE.search(text)


def without_joiners(text: str) -> str:
    """A name or a line, as protocol 1 can carry it."""
    return re.sub(" +", " ", JOINERS.sub("", text)).strip(" ") if JOINERS.search(text) else text


def likeness(name: str) -> str:
    """Two names with the same likeness would be taken for one.

    It varies with the version of Python, so no verdict may rest on it.
    """
    return unicodedata.normalize("NFKC", without_joiners(name)).casefold()
