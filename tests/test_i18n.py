import gettext
from io import BytesIO

import pytest
from babel.messages import Catalog

from bulbous_p2p import i18n
from bulbous_p2p.games.bulbous.text.position import bulbs_left
from tools import translations

languages = pytest.mark.parametrize("language", sorted(i18n.LANGUAGES.keys() - {"en"}))


def texts(mo):
    return {key: text for key, text in gettext.GNUTranslations(BytesIO(mo))._catalog.items() if key}


@languages
def test_every_text_is_translated_and_compiled(language):
    catalogue = translations.updated(language)
    assert list(translations.faults(catalogue)) == []
    shipped = translations.po_path(language).with_suffix(".mo").read_bytes()
    assert texts(shipped) == texts(translations.compiled(catalogue)), "python -m tools.translations"


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("Hello", "", "not translated"),
        (("{n} card", "{n} cards"), ("{n} карта", "{n} карти"), "not translated"),
        ("Hello, {name}", "Привіт, {імя}", "other placeholders"),
        ("Hello, {name}", "Привіт, {name", "other placeholders"),
        ("No.\nTry again.", "Ні.", "other line breaks"),
    ],
)
def test_a_faulty_translation_is_found(source, translation, fault):
    catalogue = Catalog("uk")
    catalogue.add(source, translation)
    assert [it.partition(":")[0] for it in translations.faults(catalogue)] == [fault]


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({"LANG": "pt_PT.UTF-8"}, "pt"),
        ({"LANG": "pt_BR"}, "pt"),
        ({"LANG": "Ukrainian_Ukraine.1251"}, "uk"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "pt_PT", "LC_ALL": "uk_UA.UTF-8"}, "uk"),
        ({"LANG": "en_GB", "LANGUAGE": "de:uk:en"}, "uk"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, settings, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    assert i18n.system_language() == language


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (1, "лишилася 1 бульба"),
        (2, "лишилося 2 бульби"),
        (5, "лишилося 5 бульб"),
        (11, "лишилося 11 бульб"),
        (21, "лишилася 21 бульба"),
    ],
)
def test_uk_has_three_plural_forms(count, text):
    i18n.speak("uk")
    assert bulbs_left(count) == text


def test_a_common_cause_from_the_system_is_told_in_uk(tmp_path):
    with pytest.raises(FileNotFoundError) as missing:
        (tmp_path / "missing").read_bytes()
    assert i18n.cause_of(missing.value) == "No such file or directory"
    i18n.speak("uk")
    assert i18n.cause_of(missing.value) == "Немає такого файлу чи теки"
    assert i18n.cause_of(OSError(5, "Input/output error")) == "Input/output error"
