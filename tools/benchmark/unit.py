"""The unit M, and a meter of how many M are spent inside libsodium."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import Any
from unittest.mock import patch

from nacl import bindings as sodium

from bulbous_p2p.crypto import parallel

_WIDE = os.urandom(64)
_SCALAR = sodium.crypto_core_ed25519_scalar_reduce(_WIDE)
_POINT = sodium.crypto_scalarmult_ed25519_base_noclamp(_SCALAR)
_UNIT = "crypto_scalarmult_ed25519_noclamp"
_ARGUMENTS = {
    _UNIT: (_SCALAR, _POINT),
    "crypto_scalarmult_ed25519_base_noclamp": (_SCALAR,),
    "crypto_core_ed25519_add": (_POINT, _POINT),
    "crypto_core_ed25519_sub": (_POINT, _POINT),
    "crypto_core_ed25519_is_valid_point": (_POINT,),
}
_BARE = {name: getattr(sodium, name) for name in _ARGUMENTS}


@dataclass(frozen=True)
class Row:
    name: str
    value: float
    target: float | None
    unit: str = "M"
    in_sodium: float | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.value > self.target


def seconds_of(name: str = _UNIT, calls: int = 50) -> float:
    """The CPU time of one call, just now."""
    function, arguments = _BARE[name], _ARGUMENTS[name]
    started = time.thread_time()
    for _ in range(calls):
        function(*arguments)
    return (time.thread_time() - started) / calls


@cache
def prices() -> dict[str, float]:
    """What each operation on points costs, in M."""
    return {name: median(seconds_of(name) / seconds_of() for _ in range(9)) for name in _BARE}


class Meter:
    """Counts every operation on points in this process from now on, at its price."""

    def __init__(self, threads: int = 1) -> None:
        self.spent, self._threads = 0.0, threads
        for name, price in prices().items():
            setattr(sodium, name, self._counted(_BARE[name], price))

    def _counted(self, function: Callable[..., Any], price: float) -> Callable[..., Any]:
        def counted(*arguments: bytes) -> Any:
            self.spent += price
            return function(*arguments)

        return counted

    def cpu(self, work: Callable[[], object]) -> tuple[float, float]:
        """The CPU time, and the part of it in libsodium, both in M.

        One thread is the default, as for M: virtual cores slow each other when both are busy.
        """
        before, spent, started = seconds_of(), self.spent, time.process_time()
        with patch.object(parallel, "_THREADS", self._threads):
            work()
        taken = time.process_time() - started
        return 2 * taken / (before + seconds_of()), self.spent - spent
