"""Windows CPython under Wine, on a Linux computer. Run it with `python -m tools.windows`."""
