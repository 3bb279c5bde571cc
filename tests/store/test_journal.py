"""The journal on a real disk. The simulation puts the same code through crashes."""

import errno
import os
import sys
from random import Random

import pytest

from bulbous_p2p.audit.verdict import audit_file
from bulbous_p2p.engine import registry
from bulbous_p2p.errors import Problem
from bulbous_p2p.store import disk, home, saved
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import SPARE_RECORDS, Journal
from bulbous_p2p.store.seat_file import Addresses, Copy, Ended, Keys
from bulbous_p2p.table.peer import Peer
from tests.table.harness import make_charter
from tools.simulation.disk import File, SimulatedDisk


class Sitting:
    """One process that plays both seats of a game of Bakugan, which has no shuffles to wait for."""

    def __init__(self, seed=0):
        charter, self.credentials = make_charter(registry.find("bakugan").setup(2), Random(seed))
        self.keys = Keys(charter.raw, tuple(self.credentials), ("random",), None)
        self.journal = Journal.create(Disk(), home.games_folder(), self.keys)
        self.transcript = self.journal.path
        self.secrets = self.transcript.with_suffix(".seat")
        self.rng = Random(seed)

    def play(self, moves):
        journal = self.journal
        peer = Peer(journal.tables, journal.seats, journal, lambda *message: None)
        peer.work()
        for _ in range(moves):
            seat = peer.deciders()[0]
            peer.play(seat, self.rng.choice(seat.view().moves()))
        return journal.referee.kept()

    def reopen(self):
        self.journal.close()
        self.journal = Journal.reopen(Disk(), self.secrets)


@pytest.fixture
def sitting():
    sitting = Sitting()
    yield sitting
    sitting.journal.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_the_secrets(sitting):
    assert sitting.secrets.stat().st_mode & 0o777 == 0o600


def test_the_transcript_holds_no_secret(sitting):
    sitting.play(6)
    for own in sitting.credentials:
        for secret in (own.identity, own.transport, own.seed):
            assert secret in sitting.secrets.read_bytes()
            assert secret not in sitting.transcript.read_bytes()


@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.99, None])
def test_a_cut_or_lost_transcript_is_made_whole_with_the_same_entries(sitting, kept):
    entries = sitting.play(6)
    sitting.journal.close()
    data = sitting.transcript.read_bytes()
    sitting.transcript.unlink()
    if kept is not None:
        sitting.transcript.write_bytes(data[: int(kept * len(data))])
    sitting.reopen()
    assert set(sitting.play(0)) == set(entries)
    assert audit_file(sitting.transcript).verdict == "unfinished"


def test_an_altered_transcript_is_set_aside_and_not_lost(sitting):
    sitting.play(6)
    sitting.journal.close()
    altered = bytearray(sitting.transcript.read_bytes())
    altered[-100] ^= 1
    sitting.transcript.write_bytes(altered)
    sitting.reopen()
    assert sitting.transcript.with_suffix(".damaged").read_bytes() == altered


def test_a_torn_last_secret_is_dropped(sitting):
    entries = sitting.play(3)
    sitting.journal.record(Addresses(1, ("127.0.0.1:1",)))
    sitting.journal.close()
    sitting.secrets.write_bytes(sitting.secrets.read_bytes()[:-3])
    sitting.reopen()
    assert not any(isinstance(record, Addresses) for record in sitting.journal.records)
    assert sitting.play(0) == entries


@pytest.mark.parametrize("at", [9, 40, 1500], ids=["format", "keys", "an entry"])
def test_damaged_secrets_stop_the_seat_and_are_left_as_they_are(sitting, at):
    sitting.play(3)
    sitting.journal.close()
    damaged = bytearray(sitting.secrets.read_bytes())
    damaged[at] ^= 8
    sitting.secrets.write_bytes(damaged)
    with pytest.raises(Problem, match="damaged, or were saved by a newer version"):
        sitting.reopen()
    assert sitting.secrets.read_bytes() == damaged


def test_a_seat_is_played_by_one_process_and_is_never_made_afresh(sitting):
    with pytest.raises(Problem, match="already being played"):
        Journal.reopen(Disk(), sitting.secrets)
    sitting.journal.close()
    with pytest.raises(FileExistsError):
        Journal.create(Disk(), home.games_folder(), sitting.keys)


def test_a_move_that_does_not_fit_on_the_disk_is_not_made(sitting, monkeypatch):
    entries = sitting.play(3)

    def half(file, data):
        os.write(file._fd, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full, pytest.raises(OSError, match="No space"):
        full.setattr(disk._File, "write", half)
        sitting.play(1)
    sitting.reopen()
    assert sitting.play(0) == entries


def test_the_copy_follows_the_game_and_overwrites_only_itself(sitting, tmp_path):
    copy = tmp_path / "game.bulb"
    copy.write_text("my thesis")
    assert sitting.journal.copy_to(copy).read_text() == "my thesis"
    sitting.play(3)
    sitting.reopen()
    assert sitting.journal.copy_to(sitting.journal.copy_path) is None
    sitting.play(3)
    assert copy.read_bytes() == sitting.transcript.read_bytes()


def test_a_peer_that_keeps_moving_cannot_fill_the_disk(sitting):
    sizes = []
    for port in range(1000, 1000 + 3 * SPARE_RECORDS):
        sitting.journal.record(Addresses(1, (f"127.0.0.1:{port}",)))
        sizes.append(sitting.secrets.stat().st_size)
    assert max(sizes) < sizes[0] + (SPARE_RECORDS + 2) * (sizes[1] - sizes[0])


def test_resuming_takes_the_latest_unfinished_game_or_the_one_named(tmp_path):
    old, new, ended = sittings = [Sitting(seed) for seed in range(3)]
    entries = old.play(2)
    ended.journal.record(Ended((3, 0), (0,)))
    for when, it in enumerate(sittings):
        it.journal.close()
        os.utime(it.transcript, (when, when))
    assert saved.seats_to_resume(None) == ([new.secrets], [])
    (friends := tmp_path / "from a friend").write_bytes(old.transcript.read_bytes())
    assert saved.seats_to_resume(friends) == ([old.secrets], entries)
    old.secrets.unlink()
    with pytest.raises(Problem, match="no seat in that game"):
        saved.seats_to_resume(friends)


def test_looking_for_a_game_to_resume_parses_no_finished_one(monkeypatch):
    unfinished, *ended = sittings = [Sitting(seed) for seed in range(3)]
    for it in ended:
        it.journal.record(Ended((3, 0), (0,)))
    ended[0].journal.record(Addresses(1, ("127.0.0.1:7447",)))
    for when, it in enumerate(sittings):
        it.journal.close()
        os.utime(it.transcript, (when, when))
    parsed, read = set(), saved.saved_game
    monkeypatch.setattr(saved, "saved_game", lambda path: parsed.add(path) or read(path))
    assert saved.seats_to_resume(None) == ([unfinished.secrets], [])
    assert parsed == {unfinished.secrets}


def test_nor_does_it_open_any_that_is_older(monkeypatch):
    *_older, latest = sittings = [Sitting(seed) for seed in range(3)]
    for when, it in enumerate(sittings):
        it.journal.close()
        os.utime(it.transcript, (when, when))
    opened = []
    monkeypatch.setattr(saved.seat_file, "tail_shows_end", opened.append)
    assert saved.seats_to_resume(None) == ([latest.secrets], []) and opened == [latest.secrets]


def test_a_backup_of_the_secrets_is_never_played_in_place_of_them(sitting, tmp_path):
    (backup := tmp_path / sitting.secrets.name).write_bytes(sitting.secrets.read_bytes())
    assert saved.seats_to_resume(backup) == ([sitting.secrets], [])


def test_damaged_secrets_are_not_passed_off_as_no_game(sitting):
    sitting.secrets.write_bytes(b"BULBSEAT\x00\x09")
    with pytest.raises(Problem, match="damaged, or were saved by a newer version"):
        saved.seats_to_resume(None)


def test_players_who_share_a_folder_are_told_apart_by_name_or_by_copy(tmp_path):
    charter, credentials = make_charter(registry.find("bakugan").setup(2), Random(0))
    seats = []
    for number, own in enumerate(credentials):
        keys = Keys(charter.raw, (own,), (), None)
        journal = Journal.create(
            Disk(), home.games_folder(), keys, [Copy.at(tmp_path / f"{number}.bulb")]
        )
        journal.close()
        (tmp_path / f"{number}.bulb").write_bytes(journal.path.read_bytes())
        seats.append(journal.path.with_suffix(".seat"))
    for number, seat in enumerate(seats):
        copy, name = tmp_path / f"{number}.bulb", charter.names[number].upper()
        assert saved.seats_to_resume(None, name)[0] == [seat]
        assert saved.seats_to_resume(tmp_path / "0.bulb", name)[0] == [seat]
        assert saved.seats_to_resume(None, copy=copy)[0] == [seat, seats[1 - number]]
        assert saved.seats_to_resume(copy)[0] == [seat, seats[1 - number]]


def test_what_a_killed_process_did_not_sync_is_synced_before_it_can_be_sent(sitting):
    sitting.play(2)
    simulated = SimulatedDisk(Random(0))
    for path in (sitting.secrets, sitting.transcript):
        simulated.files[path] = File(path.read_bytes(), synced=0)
    Journal.reopen(simulated, sitting.secrets)
    simulated.lose_power()
    assert all(
        simulated.read(it) == it.read_bytes() for it in (sitting.secrets, sitting.transcript)
    )
