"""The rows about the program as a whole: how fast it starts, and what it costs while it waits."""

import gc
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from bulbous_p2p.engine import registry
from bulbous_p2p.session.commands import AskRematch, Resign, Session
from bulbous_p2p.session.updates import AtTable
from bulbous_p2p.store import saved, seat_file, transcript
from bulbous_p2p.store.home import games_folder
from bulbous_p2p.store.journal import stem
from tests.session.party import Party
from tests.table.harness import make_charter
from tools.benchmark.unit import Row

BULBOUS = sys.executable, "-m", "bulbous_p2p"
WAITING = 20
WARM_UP, REMATCHES = 3, 8


def rows() -> Iterator[Row]:
    yield start_up("bulbous --help", 8, lambda: _elapsed(*BULBOUS, "--help"))
    yield _finding_a_game()
    yield _kept_by_a_rematch()
    if sys.platform == "linux":
        yield from _waiting()


def start_up(name: str, target: int, seconds: Callable[[], float]) -> Row:
    """Medians, with a bare Python started in between so that both meet the same noise."""
    runs = [(seconds(), _elapsed(sys.executable, "-c", "")) for _ in range(21)]
    ours, bare = map(median, zip(*runs, strict=True))
    return Row(f"{name}, over a bare Python's {1000 * bare:.0f} ms", ours / bare, target, "times")


def _elapsed(*command: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def _finding_a_game() -> Row:
    """What `resume` spends on a folder of old games, before it opens the one that is unfinished."""
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, BULBOUS_HOME=home):
        charter, (own, _other) = make_charter(registry.find("bulbous").setup(2), Random(0))
        keys, times = seat_file.Keys(charter.raw, (own,), (), None), []
        games_folder().mkdir()
        for number in range(1001):
            is_old = number < 1000
            path = games_folder() / stem(bytes([number % 256, number // 256] * 16), 0)
            ended = [seat_file.Ended((1, 0), (0,))] * is_old
            path.with_suffix(seat_file.SUFFIX).write_bytes(seat_file.whole(keys, ended))
            path.with_suffix(transcript.SUFFIX).touch()
            os.utime(path.with_suffix(transcript.SUFFIX), (number, number))
        for _ in range(9):
            started = time.process_time()
            saved.seats_to_resume(None)
            times.append(time.process_time() - started)
    return Row("Finding the game to resume among 1,000, CPU", 1000 * median(times), None, "ms")


def _kept_by_a_rematch() -> Row:
    """What Python holds after a collection, for two peers. The guest resigns after each deal."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch.dict(os.environ, BULBOUS_HOME=home))
        party, held = stack.enter_context(closing(Party("127.0.0.1"))), list[int]()
        host, guest = party.host().session, party.join("Rui").session
        tracemalloc.start()
        stack.callback(tracemalloc.stop)
        for _game in range(WARM_UP + REMATCHES):
            _wait_for(guest, lambda table: bool(table.prompt))
            guest.send(Resign())
            for session in (host, guest):
                _wait_for(session, lambda table: table.score.games > len(held))
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
            for session in (host, guest):
                session.send(AskRematch())
    each = (held[-1] - held[WARM_UP - 1]) / REMATCHES / 2
    return Row("A rematch, memory that a peer keeps", each / 1000, 20, "kB")


def _wait_for(session: Session, holds: Callable[[AtTable], bool]) -> None:
    while not (isinstance(update := session.updates.get(timeout=60), AtTable) and holds(update)):
        pass


def _waiting() -> Iterator[Row]:
    """Four plain clients at one table, where nobody makes the first move. The worst one counts."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        peers = []
        for seat in range(4):
            command = ("join", "Benchmark") if seat else ("host", "--table", "Benchmark")
            own = {"BULBOUS_HOME": f"{folder}/{seat}", "BULBOUS_INTERFACE": "127.0.0.1"}
            peer = subprocess.Popen(
                (*BULBOUS, *command, "--plain", "--name", f"Peer {seat}"),
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                env=os.environ | own,
            )
            peers.append(stack.enter_context(peer))
            stack.callback(peer.terminate)
        time.sleep(10)
        assert len(list(Path(folder).glob("*/games/*.bulb"))) == 4, "the game did not start"
        before = [_cpu_seconds(peer.pid) for peer in peers]
        time.sleep(WAITING)
        used = max(_cpu_seconds(it.pid) - then for it, then in zip(peers, before, strict=True))
        yield Row("A waiting peer, CPU", 100 * used / WAITING, 1, "%")
        yield Row("A waiting peer, memory", max(_megabytes(it.pid) for it in peers), 120, "MB")


def _cpu_seconds(process: int) -> float:
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
