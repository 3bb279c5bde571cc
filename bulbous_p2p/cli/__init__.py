"""The commands. Wiring only."""
