"""Help and usage errors follow the language, and Ctrl+C is quiet from the first import on."""

import inspect
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from bulbous_p2p import i18n
from bulbous_p2p.cli import COMMANDS, bulbous, language
from bulbous_p2p.store import home
from tools.translations import CLICK_TEXTS


def said(*arguments):
    return CliRunner().invoke(bulbous, arguments).output


@pytest.mark.parametrize("command", [(), *((name,) for name in COMMANDS)], ids=" ".join)
def test_no_sentence_of_the_help_stays_english(command):
    text = said(*command, "--help", "--lang", "uk")
    assert text.startswith("Використання: bulbous")
    assert not {"the", "for", "and", "of", "default:"} & set(text.lower().split())
    assert said(*command, "--help").startswith("Usage: bulbous")


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("hots", "O comando 'hots' não existe."),
        ("host --bot", "A opção '--bot' não existe."),
        ("host --bots x", "Valor inválido para '--bots': 'x' não é um número que sirva aqui.\n"),
        ("play --rules x", "'x' não é nenhum de 'classic', 'revised'."),
        ("host --table", "A opção '--table' precisa de 1 argumento."),
        ("replay", "Falta o argumento 'FICHEIRO'."),
    ],
)
def test_a_usage_error_is_in_the_language_that_was_chosen_last(arguments, error):
    home.Preferences(language="pt").save()
    assert error in said(*arguments.split())


@pytest.mark.parametrize("own_folder", [True, False])
@pytest.mark.parametrize("chosen", ["", *i18n.LANGUAGES])
@pytest.mark.parametrize("locale", ["en_GB", "de:uk", "pt_BR.UTF-8"])
def test_the_quick_look_agrees_with_the_store(monkeypatch, tmp_path, own_folder, chosen, locale):
    monkeypatch.setenv("LANGUAGE", locale)
    if not own_folder:
        if sys.platform != "linux":
            pytest.skip("the usual data folder can be moved only on Linux")
        monkeypatch.delenv("BULBOUS_HOME")
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    home.Preferences(language=chosen).save()
    assert language.surely_english() == (language.usual() == "en")
    assert tuple(i18n.LANGUAGES) == language.LANGUAGES


def test_click_still_has_the_texts_that_we_translate():
    folder = Path(inspect.getfile(click)).parent
    source = "".join(path.read_text("utf-8") for path in folder.glob("*.py"))
    texts = (it if isinstance(it, str) else it[0] for it in CLICK_TEXTS)
    assert [it for it in texts if it.encode("unicode_escape").decode() not in source] == []


INTERRUPTED_IMPORT = """
import runpy, signal, sys

class Interrupting:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            signal.raise_signal(signal.SIGINT)

sys.meta_path.insert(0, Interrupting())
sys.argv[1:] = ["audit", "--lang", "pt", "game.bulb"]
runpy.run_module("bulbous_p2p", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["click", "bulbous_p2p.i18n", "nacl"])
def test_ctrl_c_during_an_import_prints_nothing(module):
    program = INTERRUPTED_IMPORT.format(module=module)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (130, b"")
