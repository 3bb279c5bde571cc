"""Bakugan over the real protocol: honest games, secrets, and cheats."""
