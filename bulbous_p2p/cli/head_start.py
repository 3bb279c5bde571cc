"""Starts looking for tables early, so that they answer while the rest of the program loads."""

import click

from bulbous_p2p import i18n
from bulbous_p2p.net.discovery import Browser
from bulbous_p2p.net.typed_address import looks_like_address


def begin_browsing(wanted: str | None, interface: str | None, as_json: bool) -> Browser | None:
    """None for an address, which needs no discovery."""
    if wanted and looks_like_address(wanted):
        return None
    if as_json:
        i18n.speak("en")  # the browser may word a refusal before the client has said this
    browser = Browser(interface)
    click.get_current_context().call_on_close(browser.close)
    return browser
