"""Rules only: no I/O, clock, randomness or cryptography."""
