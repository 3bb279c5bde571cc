"""Strategies, and the simulator that measures them."""
