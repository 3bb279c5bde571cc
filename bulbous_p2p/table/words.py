"""The table words: a few to say aloud, which match only if everyone sits at the same table.

They come from the opening toss. From the table id alone, a host could try charters until two
different tables had the same words.
"""

from bulbous_p2p.crypto.hashing import Domain

_LIST = """
    acorn amber anchor apple badger bamboo banjo basil beacon biscuit camel candle canyon carrot
    castle cherry cobra comet copper dolphin dragon eagle ember falcon fiddle forest garlic ginger
    glacier hammer harbour honey igloo island jaguar jungle kettle koala lantern lemon magnet mango
    marble meadow noodle ocean olive panda pepper pirate pumpkin quartz rabbit river rocket saddle
    temple tiger tulip velvet violin walnut wizard zebra
"""
WORDS = tuple(_LIST.split())


def table_words(domain: Domain, table_id: bytes, opening_toss: bytes) -> tuple[str, ...]:
    digest = domain.digest("words", table_id, opening_toss)
    return tuple(WORDS[byte % len(WORDS)] for byte in digest[:4])
