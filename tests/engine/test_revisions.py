"""One game in two revisions, where the second brings an option, a value and another price list."""

from dataclasses import replace

import pytest

from bulbous_p2p import api
from bulbous_p2p.engine import registry
from bulbous_p2p.engine.contract import Illegal
from tests.audit.games import played

SECOND = """
GAME.revisions = (1, 2)
cards = GAME.options[0].values + (Value("9", "9", revisions=(2,)),)
prices = Value("old", "", revisions=(1,)), Value("new", "", revisions=(2,))
GAME.options = (
    Option("cards", "Cards", cards, since=1),
    Option("prices", "Prices", prices, since=1),
    Option("ties", "Ties", (Value("lost", "lost"), Value("kept", "kept")), since=2),
)
"""
FIRST = "GAME.options += (Option('prices', 'Prices', (Value('old', ''),), since=1),)"


@pytest.fixture
def game(install):
    install(SECOND)
    return registry.find("goofspiel")


def test_a_setup_is_of_the_newest_revision_and_keeps_its_choices_in_another(game):
    new = game.setup(3, cards="7")
    old = registry.at_revision(new, 1)
    assert (new.revision, dict(new.options)) == (2, {"cards": "7", "prices": "new", "ties": "lost"})
    assert (old.revision, dict(old.options)) == (1, {"cards": "7", "prices": "old"})
    assert registry.at_revision(old, 2) == new
    assert [registry.start(it).setup for it in (old, new)] == [old, new]


@pytest.mark.parametrize(
    ("options", "revision"), [({"ties": "kept"}, 1), ({"cards": "9"}, 1), ({}, 3), ({}, 0)]
)
def test_choices_that_a_revision_lacks_are_refused(game, options, revision):
    setup = game.setup(**options)
    with pytest.raises(Illegal):
        registry.at_revision(setup, revision)


def test_a_stored_setup_must_hold_exactly_the_options_of_its_revision(game):
    new, old = game.setup(), game.setup_at(1, 2, {})
    for wrong in (new.options, old.options[:1], old.options[::-1], old.options * 2):
        with pytest.raises(Illegal):
            registry.start(replace(old, options=wrong))


def test_a_transcript_and_its_record_outlive_a_new_revision_and_a_new_option(install):
    install(FIRST)
    transcript = played("goofspiel", seed=1, cards="7").file()
    install(SECOND)
    found = api.audit(transcript)
    assert found.verdict == "valid"
    state = registry.find("goofspiel").judge(found.record()).state
    assert (state.setup.revision, state.standing()) == (1, found.totals)


def test_a_record_names_a_later_revision(game):
    assert game.judge(game.record(game.setup(), [])).state.setup == game.setup()
