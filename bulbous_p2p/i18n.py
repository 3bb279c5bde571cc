"""The language that the program speaks, through gettext."""

import gettext
import locale
import os
from pathlib import Path

LANGUAGES = {"en": "English", "pt": "Português", "uk": "Українська"}

_WINDOWS_NAMES = {"portuguese": "pt", "ukrainian": "uk"}

_language = "en"
_catalogue: gettext.NullTranslations = gettext.NullTranslations()


def speak(language: str) -> None:
    """Use this language from now on, in the whole process."""
    global _language, _catalogue
    folder = Path(__file__).with_name("locale")
    _catalogue = gettext.translation("bulbous", folder, [language], fallback=True)
    _language = language


def language() -> str:
    return _language


def system_language() -> str:
    """The first of our languages that the user's locale asks for."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # This only reads the setting. `getlocale` would parse it, and raise on Windows's `en-150`.
    for wanted in (next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)).split(
        ":"
    ):
        name = wanted.lower().translate(str.maketrans("-.@", "___")).split("_")[0]
        if (code := _WINDOWS_NAMES.get(name, name)) in LANGUAGES:
            return code
    return "en"


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a text for translation where it is defined; pass it to `_` where it is shown."""
    return message


_COMMON_CAUSES = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("No space left on device"),
    N_("Read-only file system"),
)


def cause_of(error: Exception) -> str:
    """Why a call to the system failed. The system says it in English, so rare causes stay so."""
    cause = getattr(error, "strerror", None) or str(error)
    return _(cause) if cause in _COMMON_CAUSES else cause
