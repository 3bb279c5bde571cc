"""Builds a LAN of network namespaces. None is linked to this computer's own interfaces."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

_TOOLS = os.environ | {"PATH": os.environ.get("PATH", "") + ":/usr/sbin:/sbin"}


class Unavailable(Exception):
    """This computer lacks a program or a right that the lab needs."""


class Namespace:
    """A network with only loopback. It lasts as long as a process that reads a pipe of ours."""

    def __init__(self, inside: "Namespace | None" = None) -> None:
        if sys.platform != "linux":
            raise Unavailable("network namespaces need Linux")
        create = [*inside.enter, "unshare"] if inside else ["unshare", "--map-root-user"]
        try:
            self._holder = subprocess.Popen(
                [*create, "--net", "sh", "-c", "echo ready; exec cat"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
        except OSError as error:
            raise Unavailable(f"cannot run unshare: {error.strerror}") from None
        self.pid = self._holder.pid
        join = ["nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials"]
        self.enter: list[str] = [*join, "setpriv", "--pdeathsig", "KILL"]
        """Put this before a command to run it in here. It cannot outlive us."""
        try:
            assert self._holder.stdout
            if (answer := self._holder.stdout.readline().strip()) != "ready":
                raise Unavailable(answer)
            self.run("ip link set lo up")
        except Unavailable:
            self.close()
            raise

    def run(self, command: str, script: str = "") -> str:
        try:
            done = subprocess.run(
                [*self.enter, *command.split()],
                input=script,
                capture_output=True,
                text=True,
                env=_TOOLS,
                check=False,
            )
        except OSError as error:
            raise Unavailable(f"cannot run nsenter: {error.strerror}") from None
        if done.returncode:
            raise Unavailable(f"{command}: {done.stderr.strip()}")
        return done.stdout

    def close(self) -> None:
        self._holder.communicate()


class Machine(Namespace):
    """One computer, plugged into the switch."""

    def __init__(self, switch: Namespace, number: int) -> None:
        super().__init__(switch)
        self._switch, self._port = switch, f"port{number}"
        switch.run(f"ip link add name {self._port} type veth peer name eth0 netns {self.pid}")
        switch.run(f"ip link set {self._port} master lan up")
        self.move_to(number)
        self.run("ip link set eth0 up")

    def move_to(self, number: int) -> None:
        self.address = f"10.77.0.{number}"
        self.run("ip address flush dev eth0")
        self.run(f"ip address add {self.address}/24 dev eth0")

    def plug(self, plugged: bool) -> None:
        self._switch.run(f"ip link set {self._port} {'up' if plugged else 'down'}")

    def drop(self, *matches: str) -> None:
        """Drop what arrives from the LAN and fits any of these nftables expressions."""
        rules = "".join(f"iifname eth0 {match} counter drop;" for match in matches)
        chain = f"chain input {{ type filter hook input priority 0; {rules} }}"
        self.run("nft -f -", f"table ip lab {{\n{chain}\n}}\n")

    def dropped(self) -> int:
        rules = [it["rule"] for it in self._ruleset() if "rule" in it]
        parts = (part for rule in rules for part in rule["expr"])
        return sum(part["counter"]["packets"] for part in parts if "counter" in part)

    def _ruleset(self) -> Sequence[dict[str, Any]]:
        listed: list[dict[str, Any]] = json.loads(self.run("nft --json list ruleset"))["nftables"]
        return listed


class Lan(ExitStack):
    """A bridge in an outer namespace, and the machines plugged into it."""

    def __init__(self) -> None:
        super().__init__()
        self._switch = Namespace()
        self.callback(self._switch.close)
        self._count = 0

    def machine(self) -> Machine:
        if not self._count:
            self._switch.run("ip link add name lan up type bridge mcast_snooping 0")
        self._count += 1
        machine = Machine(self._switch, self._count)
        self.callback(machine.close)
        return machine
