"""Trains and measures the bots of Bulbous, and measures its rule sets."""
