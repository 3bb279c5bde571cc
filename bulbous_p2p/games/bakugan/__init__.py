"""The rules of Bakugan, with a catalogue of our own."""
