"""What release 1.0 stores opens today, and what it prints as JSON is still printed."""

import re
import shutil
import sys
import tomllib
from typing import Any

from tools.compatibility.comparison import require_kept
from tools.compatibility.sandbox import (
    AUTO,
    BAKUGAN,
    BULBOUS_FOR_TWO,
    Sandbox,
    address_of,
    json_lines,
    json_seat,
    make_moves,
)
from tools.lab.processes import require
from tools.versions import TODAY, Version

FROZEN = "cheated-wrong-colour", "damaged-junk", "unfinished-torn"
NEW_KEY_WARNING = re.compile(r"(different|new)\s+key")
# Only 1.0's full screen saves these. Its internals are frozen, so they can be called instead.
SAVE_PREFERENCES = """from bulbous_p2p.store.home import Preferences
Preferences("Olha", "pt", bell=False, title=False, ascii=True, theme="light").save()"""


def saved_bulbous(box: Sandbox) -> None:
    """A game of Bulbous that 1.0 saved resumes, audits, exports and scores as it did."""
    _saved_game(box, BULBOUS_FOR_TWO, moves=12)


def saved_bakugan(box: Sandbox) -> None:
    """A game of Bakugan that 1.0 saved resumes, audits, exports and scores as it did."""
    _saved_game(box, BAKUGAN, moves=2)


def _saved_game(box: Sandbox, game: tuple[str, ...], moves: int) -> None:
    ana = box.player("Ana", box.old)
    make_moves(json_seat(ana, "play", *game, "--pace", 0), moves)
    ana.latest.kill()
    box.same_json("audit", "--json", ana.out)
    _same_seat(box, "prompt", "resume")

    box.output(box.old, "resume", *AUTO)
    [audit] = box.same_json("audit", "--json", ana.out)
    require(audit["verdict"] == "valid", f"1.0's own game is {audit['verdict']}")
    _same_seat(box, "end", "resume", ana.out)
    box.same_json("league", "--json")
    box.same_json("export", ana.out)
    (box.folder / "record.json").write_text(box.output(box.old, "export", ana.out), "utf-8")
    box.same_json("score", "--json", "record.json")


def _same_seat(box: Sandbox, last: str, *arguments: object) -> None:
    """From one data folder, both versions tell a program the same, up to a line of type `last`."""
    home = box.player("Ana", box.old).home
    backup = shutil.copytree(home, box.folder / f"before-{last}")

    def lines(version: Version) -> list[Any]:
        seat = box.player("Ana", version).run(*arguments, "--json")
        seat.expect(rf'"type": "{last}".*\n')
        if last == "prompt":
            seat.type("no such move")
            seat.expect(r'"type": "error".*\n.*"type": "prompt".*\n')
        seat.kill()
        shutil.rmtree(home)
        shutil.copytree(backup, home)
        return json_lines(seat.output)

    old, new = lines(box.old), lines(TODAY)
    # A program ignores the types that it does not know, and these two depend on timing.
    types = {line["type"] for line in old} - {"notice", "presence"}
    require_kept("seat", *([it for it in told if it["type"] in types] for told in (old, new)))


def verdicts(box: Sandbox) -> None:
    """Cheated, damaged and unfinished transcripts get the same verdicts and exit statuses."""
    for name in FROZEN:
        path = box.old.root / "protocol" / "transcripts" / f"{name}.bulb"
        [audit] = box.same_json("audit", "--json", path)
        require(name.startswith(audit["verdict"]), f"1.0 finds {name} {audit['verdict']}")


def simulate(box: Sandbox) -> None:
    """A seed gives the same figures in `simulate`, under the revision that 1.0 plays."""
    for game in (BULBOUS_FOR_TWO, BAKUGAN):
        options = "--bots", "steady,random", "--games", 4, "--seed", 1, "--jobs", 1
        box.same_json("simulate", "--json", *game, *options, today=("--revision", 1))


def tables(box: Sandbox) -> None:
    """Each version finds the other's table, and describes the table and its lobby alike."""
    told = []
    for host, seeker in ((box.old, box.old), (TODAY, TODAY), (box.old, TODAY), (TODAY, box.old)):
        seat = json_seat(box.player("Ana", host), "host", "--table", "Kitchen", "--teams")
        seat.expect(r'"type": "lobby".*\n')
        [found] = json_lines(box.output(seeker, "tables", "--json", name="Rui"))
        require(found, f"{seeker.name} does not find a table of {host.name}")
        lobby = next(it for it in json_lines(seat.output) if it["type"] == "lobby")
        told.append({"tables": found, "lobby": lobby})
        seat.kill()
        require_kept(f"{seeker.name} at a table of {host.name}", told[0], told[-1])


def keys(box: Sandbox) -> None:
    """After an upgrade a player has the same key, and still knows the keys of others."""
    ana, rui = box.player("Ana", box.old), box.player("Rui", box.old)
    guest = json_seat(rui, "join", address_of(ana.sit("host", *BAKUGAN, *AUTO)))
    guest.type(*["0"] * 1000)  # not --auto, as the key of a bot is not remembered
    guest.ends()
    ana.latest.ends()

    for home, is_known in (("Rui", True), ("Impostor", False)):
        host = box.player("Ana", TODAY).sit("host", "--players", 3)
        guest = box.player(home, box.old).run("join", address_of(host), "--name", "Rui", "--json")
        host.expect(r"2 Rui")
        warned = bool(NEW_KEY_WARNING.search(host.output))
        require(warned != is_known, f"a warning of a new key for {home}: {warned}\n{host.output}")
        guest.kill()
        host.kill()

    def ana_in_league(version: Version) -> list[tuple[str, int]]:
        [league] = json_lines(box.output(version, "league", "--json"))
        return [(it["key"], it["games"]) for it in league["players"] if it["name"] == "Ana"]

    [(key, games)] = ana_in_league(box.old)
    box.output(TODAY, "play", *BAKUGAN, *AUTO, "--name", "Ana")
    now = ana_in_league(TODAY)
    require(now == [(key, games + 1)], f"Ana had the key {key}, and is now {now}")


def settings(box: Sandbox) -> None:
    """The name, the language and the kit that 1.0 saved are used."""
    box.execute(box.old, sys.executable, "-c", SAVE_PREFERENCES)
    kit = box.output(box.old, "kits", "nox", "--toml")
    kits = box.player("Ana", box.old).home / "kits"
    kits.mkdir(exist_ok=True)
    (kits / "mine.toml").write_text(kit, "utf-8")

    opened = box.output(TODAY, "kits", "mine", "--toml")
    require_kept("kit", tomllib.loads(kit), tomllib.loads(opened))
    saved, portuguese = box.output(TODAY, "rules"), box.output(TODAY, "rules", "--lang", "pt")
    require(saved == portuguese, "the saved language is not used")
    lines = json_lines(box.output(TODAY, "play", *BAKUGAN, *AUTO, "--kit", "mine", "--json"))
    start = next(it for it in lines if it["type"] == "start")
    require("Olha" in start["players"], f"the saved name is not among {start['players']}")
