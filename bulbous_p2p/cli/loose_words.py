"""For commands that take a table, an address or a code, which people type without quotes."""

import re

import click

_CODE_LETTERS = 12


class LooseWords(click.Command):
    """`--code 7GK2 M9XD 4QPA` is one code, and `10.0.0.5 28520` or `Room 2` one argument.

    The command's argument must take any number of words.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _with_code_joined(args))


def joined(_ctx: click.Context, _argument: click.Parameter, words: tuple[str, ...]) -> str | None:
    return " ".join(words) or None


def _with_code_joined(args: list[str]) -> list[str]:
    """Only words that complete a code exactly are taken, so that a table's name may follow it."""
    for at, word in enumerate(args):
        if word == "--code" or word.startswith("--code="):
            start = at + (word == "--code")
            for end in range(start + 1, len(args) + 1):
                if end > start + 1 and re.match(r"-.", args[end - 1]):
                    break
                code = " ".join(args[start:end])
                if len(re.sub(r"^--code=|[\W_]", "", code)) == _CODE_LETTERS:
                    return [*args[:start], code, *args[end:]]
    return args
