"""What stands between two computers on each system, and where a player can change it."""

import sys

from bulbous_p2p.i18n import _


def on_this_system(card_port: int, link_port: int) -> str:
    if sys.platform == "win32":
        return _(
            "Windows Firewall asks about Python, not Bulbous, and remembers a refusal. It asks "
            "again for each network profile, Private or Public.\n"
            "To change your answer, open Windows Security, Firewall & network protection, Allow an "
            "app through firewall, and tick Python for this network's profile."
        )
    if sys.platform == "darwin":
        return _(
            "If the firewall is on, let Python accept incoming connections: System Settings, "
            "Network, Firewall, Options.\n"
            "A terminal such as iTerm or VS Code must also be allowed under Privacy & Security, "
            "Local Network. Apple's own Terminal needs no such permission."
        )
    return _(
        "With ufw: sudo ufw allow {card},{link}/tcp && sudo ufw allow 5353/udp\n"
        "With firewalld: sudo firewall-cmd --add-port={card}/tcp --add-port={link}/tcp "
        "--add-service=mdns"
    ).format(card=card_port, link=link_port)
