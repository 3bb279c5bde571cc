"""Keyboards that lack Latin letters, or put digits behind Shift, give commands by a key's place."""

import os

_LETTERS, _DIGITS = "qwertyuiopasdfghjklzxcvbnm", "1234567890"

# By locale. Where two layouts put one letter in different places, the earlier wins, unless the
# locale names the later.
_LAYOUTS = {
    "uk": ("йцукенгшщзфівапролдячсмить", _LETTERS),
    "ru": ("йцукенгшщзфывапролдячсмить", _LETTERS),
    "be": ("йцукенгшўзфывапролдячсміть", _LETTERS),
    "mk": ("љњертѕуиопасдфгхјклзџцвбнм", _LETTERS),
    "sr": ("љњертзуиопасдфгхјклѕџцвбнм", _LETTERS),
    "bg": (",уеишщксдзьяаожгтнвюйъэфхп", _LETTERS),
    "el": (";ςερτυθιοπασδφγηξκλζχψωβνμ", _LETTERS),
    "ka": ("ქწერტყუიოპასდფგჰჯკლზხცვბნმ", _LETTERS),
    "tr": ("ıİ", "ii"),
    "fr": ("&é\"'(-è_çà", _DIGITS),
    "fr_BE": ("&é\"'(§è!çà", _DIGITS),
    "nl_BE": ("&é\"'(§è!çà", _DIGITS),
    "cs": ("+ěščřžýáíé", _DIGITS),
    "sk": ("+ľščťžýáíé", _DIGITS),
    "lt": ("ąčęėįšųū90", _DIGITS),
}
_AMBIGUOUS = ",;+-"
"""Other keyboards have these keys too, so they count only where the locale names the layout."""


def command_of(letter: str) -> str:
    """The key of a US keyboard that a typed letter stands for, in lower case."""
    settings = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next(filter(None, settings), "").partition(".")[0]
    own = [name for name in (locale, locale.partition("_")[0]) if name in _LAYOUTS]
    for name in own if letter in _AMBIGUOUS else [*own, *_LAYOUTS]:
        typed, meant = _LAYOUTS[name]
        for form in (letter, letter.lower()):
            if len(form) == 1 and form in typed:
                return meant[typed.index(form)]
    return letter.lower()
