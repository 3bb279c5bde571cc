"""Whatever peers send, Ana's files lose no signed entry and no proof."""

from random import Random

import pytest

from bulbous_p2p.audit.verdict import audit_file
from bulbous_p2p.engine import registry
from bulbous_p2p.store import home, transcript
from bulbous_p2p.store.disk import Disk
from bulbous_p2p.store.journal import Journal
from bulbous_p2p.store.seat_file import Keys
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.entry import Entry
from bulbous_p2p.table.peer import Peer
from tests.table.harness import Table, make_charter

ANA, RUI, OLHA = range(3)


class Ana:
    """Her real files, in a game of three that is some moves old."""

    def __init__(self, copy):
        self.table = Table("bakugan", 3).play_until(lambda referee: referee.step > 8)
        charter, self.copy = self.table.charter, copy
        keys = Keys(charter.raw, (self.table.credentials[ANA],), (), None)
        self.journal = Journal.create(Disk(), home.games_folder(), keys)
        for signed in self.table.journals[ANA].signed:
            self.journal.commit(signed, self.journal.seats[0])
        self.resume()
        self.hear(*self.table.referee.kept())

    def resume(self):
        self.journal.close()
        self.journal = journal = Journal.reopen(Disk(), self.journal.path.with_suffix(".seat"))
        self.peer = Peer(journal.tables, journal.seats, journal, lambda *_: None, is_behind=True)
        self.moved = journal.copy_to(self.copy)

    def hear(self, *entries):
        for raw in entries:
            self.peer.receive(self.table.keys[RUI], Entries((raw,)), 0)

    def signed(self, seat, step, body, parent=bytes(32)):
        signer = self.table.credentials[seat].signer
        return Entry.signed(signer, self.table.charter, step, parent, seat, body).raw

    def equivocation(self, seat, step, size=1):
        return [self.signed(seat, step, letter * size) for letter in (b"a", b"b")]

    def stored(self):
        """What both the transcript and its copy hold."""
        first, second = (set(transcript.read(it).entries) for it in (self.journal.path, self.copy))
        return first & second

    def alter(self, raw):
        data = bytearray(self.journal.path.read_bytes())
        data[data.index(raw) + len(raw) - 1] ^= 1
        self.journal.path.write_bytes(data)
        return data


@pytest.fixture
def ana(tmp_path):
    ana = Ana(tmp_path / "copy.bulb")
    yield ana
    ana.journal.close()


@pytest.mark.parametrize("count", [1, 131])
@pytest.mark.parametrize("second_cheat", [RUI, OLHA], ids=["another seat", "the same seat"])
def test_earlier_offences_erase_no_proof(ana, count, second_cheat):
    proofs = ana.equivocation(OLHA, 500)
    for step in range(499, 499 - count, -1):
        proofs += ana.equivocation(second_cheat, step)
    ana.hear(*proofs)
    assert ana.stored() >= set(proofs)
    ana.resume()
    assert ana.stored() >= set(proofs)
    offence = audit_file(ana.copy).offence
    assert (offence.seat, offence.step) == (second_cheat, 500 - count)


def test_a_cheat_cannot_hide_behind_an_earlier_one(ana):
    ana.hear(*ana.equivocation(RUI, 100), *(proof := ana.equivocation(OLHA, 200)))
    ana.resume()
    assert ana.stored() >= set(proof)
    assert [it.seat for it in audit_file(ana.copy).offences] == [RUI, OLHA]


def test_a_flood_of_offences_fills_no_disk_and_crowds_out_no_other_proof(ana):
    before = ana.journal.path.stat().st_size
    for step in range(500, 400, -1):
        ana.hear(*ana.equivocation(RUI, step, size=16_000))
    assert ana.journal.path.stat().st_size - before < 600_000
    ana.hear(*(proof := ana.equivocation(OLHA, 900)))
    assert ana.stored() >= set(proof)


def test_what_follows_an_altered_entry_is_kept_and_counts_once_that_is_mended(ana):
    referee = ana.journal.referee
    ana.hear(ana.signed(OLHA, referee.step, b"junk", referee.heads[-1]))
    entries, head, lost = ana.stored(), referee.heads[-1], referee.log[0][RUI].raw
    ana.alter(lost)
    ana.journal.close()  # Windows deletes no open file
    ana.copy.unlink()
    ana.resume()
    assert ana.stored() == entries - {lost}
    ana.hear(lost)
    assert (ana.journal.referee.heads[-1], ana.journal.referee.offence.seat) == (head, OLHA)
    assert audit_file(ana.journal.path).offence.seat == OLHA


def test_entries_outlast_an_altered_charter(ana):
    entries = ana.stored()
    ana.alter(ana.table.charter.raw)
    ana.journal.close()  # Windows deletes no open file
    ana.copy.unlink()
    ana.resume()
    assert ana.stored() == entries


def test_one_damaged_transcript_does_not_replace_another(ana):
    damaged = []
    for seat in (RUI, OLHA):
        damaged.append(bytes(ana.alter(ana.table.referee.log[0][seat].raw)))
        ana.resume()
    assert {it.read_bytes() for it in home.games_folder().glob("*.damaged")} == set(damaged)


def test_a_copy_that_holds_more_than_we_keep_is_not_overwritten(ana):
    charter, lone = ana.table.charter, ana.signed(OLHA, 700, b"half of a proof")
    ana.journal.close()
    ana.copy.write_bytes(fuller := transcript.to_bytes(charter, [*ana.stored(), lone]))
    ana.resume()
    assert ana.moved.read_bytes() == fuller


def test_a_spectator_who_comes_back_overwrites_nothing():
    charter, credentials = make_charter(registry.find("bakugan").setup(2), Random(0))
    entry = Entry.signed(credentials[0].signer, charter, 0, charter.table_id, 0, b"junk").raw
    for heard in ([entry], []):
        journal = Journal.for_spectator(Disk(), home.games_folder(), charter, "watched")
        Peer(journal.tables, [], journal, lambda *_: None).adopt(heard)
        journal.close()
    assert audit_file(journal.path).verdict == "cheated"
