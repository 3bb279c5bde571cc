"""Bulbous: a game of bluff and bidding for bulbs on creatures."""
