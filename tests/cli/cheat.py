"""A changed client: `python -m tests.cli.cheat ...`. It passes when it must activate a creature.

It signs properly, tells only the host, and then falls silent.
"""

from bulbous_p2p.cli import main
from bulbous_p2p.engine.contract import Move
from bulbous_p2p.table.catch_up import Entries
from bulbous_p2p.table.peer import Peer


def cheat(peer, seat, _move):
    forbidden = seat.sign(seat.play_body(Move("pass")))
    peer._send(peer.referee.charter.players[0].transport, Entries((forbidden.entry,)))
    peer.deciders = list


if __name__ == "__main__":
    Peer.play = cheat
    main()
