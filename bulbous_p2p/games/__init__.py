"""The games that come with Bulbous. Each is one package: its rules, text, bots and board."""
