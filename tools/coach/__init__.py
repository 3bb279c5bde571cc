"""Tools that measure the coach, and make the puzzles that come with Bulbous."""
