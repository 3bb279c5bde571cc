"""Bulbous P2P: card games between terminals, with no server and no trust."""

__version__ = "2.0.0"
