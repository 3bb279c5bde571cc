"""The clients: full-screen, plain lines and JSON lines. None holds a rule."""
