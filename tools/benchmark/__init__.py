"""The speed of the cryptography and the protocol, in a unit that carries between machines."""
