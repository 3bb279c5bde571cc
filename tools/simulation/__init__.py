"""Real peers, seats, referees and journals on a simulated network and disk, all from one seed."""
