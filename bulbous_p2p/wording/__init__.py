"""Everything said about a game, shared by the clients and the reports."""
