"""Makes the test vectors and the frozen transcripts under protocol/."""
