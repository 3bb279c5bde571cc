"""The contract that every game fits, and the ways to find one and run it in memory."""
