"""Group arithmetic, commitments, signatures, card encryption and proofs. Knows no game."""
