"""Measures the kits and the bots of Bakugan."""
