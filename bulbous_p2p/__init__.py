"""Bulbous P2P: card games between terminals, with no server and no trust."""
