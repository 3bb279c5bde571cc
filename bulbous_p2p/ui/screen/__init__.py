"""The full-screen client: pages that draw on a canvas, inside one Textual app."""
