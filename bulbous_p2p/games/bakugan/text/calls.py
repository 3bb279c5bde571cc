"""What players call out at the table, each at its moment."""

from bulbous_p2p.engine.contract import Event
from bulbous_p2p.games.bakugan import events
from bulbous_p2p.games.bakugan.catalogue import ABILITIES
from bulbous_p2p.i18n import _


def call(event: Event) -> str:
    """Most events have none."""
    match event:
        case events.Started():
            return _("Field, open!")
        case events.GatesPlaced():
            return _("Gate card, set!")
        case events.Threw():
            return _("Bakugan, brawl!")
        case events.GateTurned():
            return _("Gate card, open!")
        case events.Played(card=card) if card in ABILITIES:
            return _("Ability, activate! {name}!").format(name=card.title())
    return ""
