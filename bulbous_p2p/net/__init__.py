"""ZeroMQ links, the lobby and discovery. Moves bytes; knows no rule."""
