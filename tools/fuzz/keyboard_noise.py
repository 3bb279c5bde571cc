"""What a terminal might send: keys, sequences whole and broken, clicks, pastes and stray bytes."""

from random import Random

SIZES = ((80, 24), (80, 24), (81, 25), (113, 24), (120, 36), (180, 50), (250, 70), (40, 10), (1, 1))

_KEYS = (
    *(b"\r", b"\r", b"\r", b" ", b"\t", b"\x1b[Z", b"\x7f", b"\x1b[27u", b"?", b"\x17", b"\x15"),
    *(
        b"\x1b[" + final
        for final in (b"A", b"B", b"B", b"C", b"D", b"H", b"F", b"5~", b"6~", b"3~")
    ),
)
_TEXTS = (
    *("say ", "bet all", "pass", "help", "table", "cards", "1 2", "swap ", "[bold]", "{0}", "%s"),
    *("👩\u200d💻", "\u200d", "\ufe0f", "प्रियंका", "漢字", "e\u0301", "\u202e", "ї", "²", "İ", "\n"),
)


def noise(rng: Random, size: tuple[int, int]) -> bytes:
    """One piece. Most are ordinary keys and clicks, so that a run gets somewhere."""
    x, y = (rng.randint(1, length + 2) for length in size)
    button = rng.choice([0, 0, 0, 0, 1, 2, 32, 35, 64, 65, 66, 128, 999])
    text = "".join(rng.choices(_TEXTS, k=rng.choice([1, 1, 3, 400]))).encode()
    numbers = (str(rng.choice([0, 1, 2, 13, 27, 1089, 55296, 57358, 10**12])) for _ in range(3))
    sequence = f"\x1b[{rng.choice(';:').join(numbers)}{rng.choice('u~ADRtMm')}".encode()
    pieces = {
        rng.choice(_KEYS): 12,
        rng.choice("abcdefghijklmnoprstuvwxyz").encode(): 8,
        rng.choice("0123456789").encode(): 4,
        f"\x1b[<{button};{x};{y}M\x1b[<{button};{x};{y}m".encode(): 6,
        f"\x1b[<0;{x};{y}M\x1b[<32;{y};{x}M\x1b[<0;{y};{x}m".encode(): 1,
        b"\x1b[M" + bytes(min(255, 32 + it) for it in (button, x, y)): 1,
        b"\x1b[200~" + text + b"\x1b[201~": 1,
        text[:40]: 2,
        sequence: 1,
        sequence[: rng.randrange(1, len(sequence))]: 1,
        rng.randbytes(rng.randint(1, 12)): 2,
    }
    return rng.choices(list(pieces), list(pieces.values()))[0]
