"""Runs a real Avahi on a lab machine, with a message bus and a /run of its own."""

from pathlib import Path

from tools.lab.namespaces import Machine, require_programs
from tools.lab.processes import until

_BUS = """<busconfig><listen>unix:path={socket}</listen><auth>EXTERNAL</auth>
<policy context="default"><allow user="*"/><allow own="*"/>
<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
# Root is the namespace's only user, so it has to stand for Avahi's own as well.
_DAEMON = """mount -t tmpfs none /run && mount --bind passwd /etc/passwd &&
mount --bind group /etc/group && exec avahi-daemon -f "$PWD/avahi.conf" --no-drop-root --no-chroot \
--no-rlimits"""


class Avahi:
    def __init__(self, machine: Machine, folder: Path) -> None:
        require_programs("dbus-daemon", "avahi-daemon", "avahi-browse")
        self._machine, folder = machine, folder / f"avahi-{machine.port}"
        folder.mkdir()
        bus, log = folder / "bus", folder / "log"
        files = {
            "bus.conf": _BUS.format(socket=bus),
            "avahi.conf": f"[server]\nhost-name={machine.port}\nuse-ipv6=yes\n",
            "passwd": "root:x:0:0::/:/bin/sh\navahi:x:0:0::/:/bin/sh\n",
            "group": "root:x:0:\navahi:x:0:\n",
        }
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        self._bus = f"DBUS_SYSTEM_BUS_ADDRESS=unix:path={bus}"
        machine.start(log, "dbus-daemon", "--nofork", f"--config-file={folder / 'bus.conf'}")
        until(bus.exists, log.read_text)
        private = "env", f"--chdir={folder}", self._bus, "unshare", "--mount"
        daemon = machine.start(log, *private, "sh", "-c", _DAEMON)
        until(lambda: daemon.poll() or "startup complete" in log.read_text(), log.read_text)

    def tables(self) -> set[str]:
        """Each `host:port` at which `avahi-browse` finds our service."""
        browse = f"env {self._bus} avahi-browse --resolve --terminate --parsable _bulbous._tcp"
        rows = (line.split(";") for line in self._machine.run(browse).splitlines())
        return {f"{row[7]}:{row[8]}" for row in rows if row[0] == "="}
