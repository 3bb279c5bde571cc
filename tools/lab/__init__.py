"""Real peers on a LAN of Linux network namespaces. Run it with `python -m tools.lab`."""
