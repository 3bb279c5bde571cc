"""The protocol as state machines without I/O. The caller supplies time, entropy and disk."""
