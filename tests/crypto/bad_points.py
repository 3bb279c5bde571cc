"""Encodings that are not of a point of prime order, and a way to hide one behind a sound point."""

from bulbous_p2p.crypto.group import IDENTITY, G, Point

ORDER_2 = Point(bytes.fromhex("ec" + "ff" * 30 + "7f"))
ORDER_4 = Point(bytes(32))
ORDER_8 = Point(bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"))

BAD_POINTS = {
    "identity": IDENTITY.raw,
    "identity-with-sign": b"\x01" + bytes(30) + b"\x80",
    "identity-unreduced": bytes.fromhex("ee" + "ff" * 30 + "7f"),
    "order-2": ORDER_2.raw,
    "order-4": ORDER_4.raw,
    "order-8": ORDER_8.raw,
    "mixed-order-2": (G + ORDER_2).raw,
    "mixed-order-4": (G + ORDER_4).raw,
    "mixed-order-8": (G + ORDER_8).raw,
    "off-the-curve": b"\x02" + bytes(31),
    "short": G.raw[:31],
    "long": G.raw + b"\0",
}
