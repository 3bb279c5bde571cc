"""Real sessions on a simulated network, disk and clock, all from one seed."""
