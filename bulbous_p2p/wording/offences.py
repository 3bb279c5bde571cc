"""Each offence in plain words."""

from collections.abc import Sequence

from bulbous_p2p.engine.contract import Setup
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.table.offences import Offence
from bulbous_p2p.wording.game_text import text_of

DEEDS = {
    "equivocation": N_("{name} signed two different messages for the same step."),
    "out-of-turn": N_("{name} spoke out of turn."),
    "malformed": N_("{name} signed a message that is not well formed."),
    "wrong-kind": N_("{name} sent another kind of message than the one that was due."),
    "bad-key-proof": N_("{name} offered a deck key without proof of knowing its secret."),
    "toss-mismatch": N_("{name} tried to bias a toss, by changing the number they had pledged."),
    "bad-shuffle": N_("{name} could not prove that their shuffle kept the same cards."),
    "bad-share": N_("{name} tried to unlock a card with a false key."),
    "card-not-held": N_("{name} played a card that they were not dealt."),
    "card-twice": N_("{name} played the same card twice."),
    "opening-mismatch": N_("{name} opened something other than what they had sealed."),
    "bad-consent": N_("{name} consented to another charter than the one that they signed for."),
    "bad-blinding": N_("{name} could not prove that they blinded every card alike."),
    "bad-unlocking": N_("{name} tried to unlock the new pile with a false key."),
    "wrong-seed": N_("{name} revealed another seed than the one they had committed to."),
    "shuffle-not-from-seed": N_("{name} made a shuffle that does not come from their seed."),
}
"""The offences against the protocol. Those against a game's rules explain themselves."""


def offence_text(offence: Offence, names: Sequence[str], setup: Setup) -> str:
    name = offence.name or names[offence.seat]
    if offence.by_newcomer:
        name = _("{name} (a newcomer)").format(name=name)
    if offence.rule is None:
        return _(DEEDS[offence.code]).format(name=name)
    rule = text_of(setup).refusal(offence.rule)
    return _("{name} broke a rule. {rule}").format(name=name, rule=rule)
