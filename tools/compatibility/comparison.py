"""Says where today's JSON lacks something that release 1.0's has."""

from collections.abc import Iterator

from tools.lab.processes import require

WORDING = {"reason", "text"}
"""These fields are for people. They must stay, but their words may change."""


def losses(old: object, new: object, path: str = "") -> Iterator[str]:
    """An object may gain fields. Nothing else may differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}.{key} is gone"
            elif not (key in WORDING and _is_text(value) and _is_text(new[key])):
                yield from losses(value, new[key], f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from losses(before, after, f"{path}[{index}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{path} was {old!r:.200}, and is {new!r:.200}"


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value)


def require_kept(what: str, old: object, new: object) -> None:
    require(old, f"1.0 gave nothing to compare for {what}")
    lost = list(losses(old, new, what))
    require(not lost, "\n".join(lost[:10]))
