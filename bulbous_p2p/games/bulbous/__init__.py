"""The rules of Bulbous. protocol/bulbous.md specifies them."""
