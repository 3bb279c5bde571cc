"""A game between Windows and Linux, in which each side is killed once and resumes."""

from pathlib import Path

from tools.lab.processes import Player, Process, agreed_audit, require
from tools.lab.steps import ADDRESS, AUTO, still_playing
from tools.windows.wine import Windows

# Under Wine, Python cannot start with its output in a file. Killing this shell kills Python too.
_THROUGH_A_PIPE = "bash", "-c", 'set -o pipefail; setpriv --pdeathsig KILL "$@" 2>&1 | cat', "bash"


class WindowsPlayer(Player):
    def __init__(self, name: str, folder: Path, system: Windows) -> None:
        super().__init__(name, folder)
        self._python = system.python

    def run(self, *arguments: object) -> Process:
        return self.launch(*_THROUGH_A_PIPE, *self._python, "-m", "bulbous_p2p", *arguments)


def play(system: Windows, folder: Path) -> str:
    """Windows hosts, and runs the bot. Linux finds the table by mDNS. Both audit both files."""
    ana, rui = WindowsPlayer("Ana", folder, system), Player("Rui", folder, system.namespace.enter)
    seat = (*AUTO, "--pace", 0.1)
    try:
        ana.sit("host", "--players", 3, "--bots", 1, "--level", "strong", *seat).expect(ADDRESS)
        rui.sit("join", *seat).expect(r"Round 1\.")
        for victim, other in ((ana, rui), (rui, ana)):
            victim.latest.kill()
            other.latest.expect(f"No signal from {victim.name}")
            still_playing(ana, rui)
            victim.run("resume", *seat, "--plain")
            other.latest.expect(f"{victim.name} is back")
        verdict = agreed_audit(ana, rui)
        require(verdict["head"] == agreed_audit(rui, ana)["head"], "the two systems' audits differ")
    finally:
        ana.close()
        rui.close()
    return f"Each side was killed and resumed. Both audit both files as {verdict['verdict']}."
