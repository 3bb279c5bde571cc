"""Builds a LAN of network namespaces. None is linked to this computer's own interfaces."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal

_TOOLS = os.environ | {"PATH": os.environ.get("PATH", "") + ":/usr/sbin:/sbin"}


class Unavailable(Exception):
    """This computer lacks a program or a right that the lab needs."""


def require_programs(*names: str) -> None:
    if missing := [name for name in names if not shutil.which(name, path=_TOOLS["PATH"])]:
        raise Unavailable(f"it lacks {', '.join(missing)}")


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
        self._servers: list[subprocess.Popen[bytes]] = []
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

    def start(self, log: Path, *command: object) -> "subprocess.Popen[bytes]":
        """A server that runs in here until `close`. Its input stays open."""
        require_programs(str(command[0]))
        with log.open("ab") as file:
            words = [*self.enter, *map(str, command)]
            streams = {"stdin": subprocess.PIPE, "stdout": file, "stderr": file}
            self._servers.append(subprocess.Popen(words, env=_TOOLS, **streams))
        return self._servers[-1]

    def close(self) -> None:
        for server in self._servers:
            server.kill()
            server.communicate()
        self._holder.communicate()


Stack = Literal["dual", "ipv4", "ipv6", "link-local"]
"""Which addresses a machine has. With the last it has only IPv6's, and no router."""


class Machine(Namespace):
    """One computer, plugged into the switch."""

    def __init__(self, switch: Namespace, number: int, stack: Stack) -> None:
        super().__init__(switch)
        self.switch, self.port, self._stack = switch, f"port{number}", stack
        self.mac = f"02:77:00:00:00:{number:02x}"
        # Each card has another index, so that one machine's zone is of no use to the next.
        card = f"name eth0 index {100 + number} address {self.mac} netns {self.pid}"
        switch.run(f"ip link add name {self.port} index {200 + number} type veth peer {card}")
        switch.run(f"ip link set {self.port} master lan up")
        self.run("ip link set eth0 addrgenmode none")
        self.run("ip link set eth0 up")
        self.move_to(number)

    def move_to(self, number: int) -> None:
        four, six, local = f"10.77.0.{number}", f"fd77::{number}", f"fe80::77:{number}"
        own = {"dual": [four, six, local], "ipv4": [four], "ipv6": [six, local]}
        self.addresses = own.get(self._stack, [local])
        self.address = self.addresses[0]
        self.run("ip address flush dev eth0")
        for host in self.addresses:
            self.run(f"ip address add {host}{'/64 nodad' if ':' in host else '/24'} dev eth0")

    def add_bridge(self, name: str, *addresses: str, index: int) -> None:
        """One that leads nowhere, as Docker's does. With a low `index`, it is listed first."""
        self.run(f"ip link add name {name} index {index} up type bridge")
        for address in addresses:
            self.run(f"ip address add {address} dev {name}" + " nodad" * (":" in address))

    def plug(self, plugged: bool) -> None:
        self.switch.run(f"ip link set {self.port} {'up' if plugged else 'down'}")

    def drop(self, *matches: str, hook: Literal["input", "postrouting"] = "input") -> None:
        """Drop what comes from the LAN, or goes to it, and fits any of these nftables matches."""
        card = "iifname eth0" if hook == "input" else "oifname eth0"
        rules = "".join(f"{card} {match} counter drop;" for match in matches)
        chain = f"chain {hook} {{ type filter hook {hook} priority 0; {rules} }}"
        self.run("nft -f -", f"table inet lab {{\n{chain}\n}}\n")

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

    def machine(self, stack: Stack = "dual") -> Machine:
        if not self._count:
            self._switch.run("ip link add name lan up type bridge mcast_snooping 0")
        self._count += 1
        machine = Machine(self._switch, self._count, stack)
        self.callback(machine.close)
        return machine
