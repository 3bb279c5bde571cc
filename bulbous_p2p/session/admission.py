"""A way to a private table that can be tried again with another code."""

from collections.abc import Callable
from dataclasses import dataclass

from bulbous_p2p.session.commands import Session


@dataclass(slots=True)
class Admission:
    """`enter` comes to the table with a code, and `code` is the one that was tried last."""

    enter: Callable[[str], Session]
    code: str = ""

    def with_code(self, code: str) -> Session:
        self.code = code
        return self.enter(code)


def is_wrong_code(problem: str) -> bool:
    from bulbous_p2p.session.visiting import refusal  # it brings the network

    return problem == str(refusal("code", ""))
