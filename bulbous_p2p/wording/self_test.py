"""Tells a person that the self-test failed, and what to upgrade."""

from bulbous_p2p.errors import Problem
from bulbous_p2p.i18n import N_, _
from bulbous_p2p.table.self_test import Library, first_failure

_UPGRADES: dict[Library, str] = {
    "libsodium": N_(
        'Upgrade libsodium to 1.0.21 or later. With conda: conda install "libsodium>=1.0.21"\n'
        "Or take the copy that comes with PyNaCl: "
        "pip install --force-reinstall --only-binary :all: pynacl"
    ),
    "msgpack": N_("Upgrade msgpack: pip install --upgrade --force-reinstall msgpack"),
    "Python": N_("Upgrade Python, or install it again."),
}


class SelfTestFailed(Problem, RuntimeError):
    """It is a `RuntimeError` for programs that use the public API."""

    status = 70


def require_self_test() -> None:
    """Call it before a game or a verdict, so that nobody waits for one that cannot be had."""
    if check := first_failure():
        cause = _(
            "The self-test failed: {library} on this computer gives a wrong answer ({check}).\n"
            "So nothing is played or judged here. That says nothing about any game or player."
        ).format(library=check.library, check=check.name)
        raise SelfTestFailed(f"{cause}\n{_(_UPGRADES[check.library])}")
