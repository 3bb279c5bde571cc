"""Delays a machine's link. Not every kernel has netem, so the frames pass through wirefilter."""

import sys
from pathlib import Path

from tools.lab.namespaces import Machine
from tools.lab.processes import until

_TIME_A_REFUSAL = """
import socket, sys, time
for _ in range(21):
    began = time.monotonic()
    socket.socket().connect_ex((sys.argv[1], 9))
    print(1000 * (time.monotonic() - began))
"""


def delay(machine: Machine, folder: Path, milliseconds: float, jitter: float = 0) -> None:
    """Each way, by so much and up to `jitter` more or less.

    machine -- port -- bridge -- near tap -- hub -- wirefilter -- far tap -- the LAN's bridge
    """
    switch, port = machine.switch, machine.port
    near, far, bridge, hub = f"{port}a", f"{port}b", f"{port}br", folder / port
    switch.run(f"ip link add name {bridge} up type bridge mcast_snooping 0")
    for tap, master in ((near, bridge), (far, "lan")):
        switch.run(f"ip tuntap add {tap} mode tap")
        switch.run(f"ip link set {tap} master {master} up")
    switch.run(f"ip link set {port} master {bridge}")
    log = folder / f"{port}.log"
    switch.start(log, "vde_switch", "--hub", "--tap", near, "--sock", hub)
    until((hub / "ctl").exists, log.read_text)
    switch.start(log, "wirefilter", "-v", f"{hub}:tap://{far}", "-d", f"{milliseconds}+{jitter}")
    until(lambda: "LOWER_UP" in switch.run(f"ip link show {far}"), log.read_text)


def round_trips(one: Machine, other: Machine) -> list[float]:
    """Twenty, in milliseconds and in rising order. The first, which waits for ARP, is left out."""
    printed = one.run(f"{sys.executable} - {other.address}", _TIME_A_REFUSAL)
    return sorted(map(float, printed.split()[1:]))
