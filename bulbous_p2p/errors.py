"""The error that reaches a person."""


class Problem(Exception):
    """Something the user can put right. The text names the cause, and then the next step."""
