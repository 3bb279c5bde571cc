"""What a person presses to make a move of Bakugan."""

from bulbous_p2p.games.bakugan import kits
from bulbous_p2p.games.bakugan.board.choosing import DIGITS, usable
from bulbous_p2p.games.bakugan.pieces import ATTRIBUTES


def keys_for(move, scene):
    if move.verb == "kit":
        return [DIGITS[list(kits.ready(scene.state.rules).values()).index(move)], "enter"]
    if move.verb == "pass":
        return ["p"]
    if move.verb == "attribute":
        return [DIGITS[ATTRIBUTES.index(move.words[0])], "enter"]
    if move.verb == "move":
        return [DIGITS[int(move.words[0])], "enter"]
    piece = DIGITS[usable(scene).index(int(move.words[0]))]
    return [piece, *([DIGITS[int(move.words[1])]] if move.verb == "throw" else []), "enter"]
