"""The nearest colour that a terminal with only 256 colours, or only 16, can show.

Rich's own choice turns a dark slate into navy, and with 16 colours it turns green into grey.
"""

from colorsys import rgb_to_hsv

from rich.color import Color, parse_rgb_hex

_HUES = ((20, 1), (70, 3), (165, 2), (195, 6), (250, 4), (335, 5), (361, 1))
"""Up to each angle, the standard colour: red, yellow, green, cyan, blue, magenta, red."""


def of_256(colour: str) -> Color:
    """From the cube and the greys, which no terminal's theme changes."""
    wanted = parse_rgb_hex(colour[1:])

    def distance(shade: Color) -> int:
        return sum((a - b) ** 2 for a, b in zip(wanted, shade.get_truecolor(), strict=True))

    return min(map(Color.from_ansi, range(16, 256)), key=distance)


def of_16(colour: str) -> Color:
    """The hue matters most, since it is what tells cards apart."""
    hue, saturation, value = rgb_to_hsv(*parse_rgb_hex(colour[1:]).normalized)
    if value < 0.33 or saturation < 0.33:
        return Color.from_ansi(
            0 if value < 0.33 else 8 if value < 0.6 else 7 if value < 0.85 else 15
        )
    plain = next(number for angle, number in _HUES if hue * 360 < angle)
    return Color.from_ansi(plain + 8 * (value > 0.84))
