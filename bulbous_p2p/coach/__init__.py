"""Reviews, hints, puzzles and the ladder, for any game. See docs/coach.md."""
