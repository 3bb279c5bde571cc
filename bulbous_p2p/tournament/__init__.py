"""A tournament: signed sheets that anyone can check, and the room in which it is played."""
