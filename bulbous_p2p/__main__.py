"""Lets `python -m bulbous_p2p` stand for the `bulbous` command."""

from bulbous_p2p.cli import main

if __name__ == "__main__":
    main()
