"""A stand-in language: English in Cyrillic letters, a third longer. Layouts must survive it."""

import gettext
import re

GROWTH = 0.35
_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхійклмнопщрстувшжизАБЦДЕФГХІЙКЛМНОПЩРСТУВШЖИЗ",
)


def stretched(message):
    owed = 0.5

    def longer(found):
        nonlocal owed
        word, spaces = found.groups()
        if word is None:
            return found[0]
        more, owed = divmod(owed + GROWTH * len(found[0]), 1)
        return word.translate(_CYRILLIC) + "ю" * int(more) + spaces

    return re.sub(r"\{[^}]*\}|([A-Za-z]{2,})( ?)", longer, message)


class LongLanguage(gettext.NullTranslations):
    def gettext(self, message):
        return stretched(message)

    def ngettext(self, one, many, count):
        return stretched(super().ngettext(one, many, count))

    def pgettext(self, context, message):
        return stretched(message)
