"""Normal maps, from how high each pixel stands. Green points up."""

import math

from pixels import CLEAR, PALETTE, paint

STEPS = 5  # to each side of flat. Few colours keep the files small.


def encoded(across, down):
    x, y = across / STEPS, -down / STEPS
    normal = x, y, math.sqrt(max(0.1, 1 - x * x - y * y))
    return "".join(f"{round(128 + 127 * part):02x}" for part in normal)


NORMALS = {CLEAR: encoded(0, 0), **{(x, y): encoded(x, y) for x in range(-STEPS, STEPS + 1) for y in range(-STEPS, STEPS + 1)}}


def facing(right, down):
    """The key in NORMALS of a surface that falls by so much for each pixel in those directions."""
    size = math.hypot(right, down, 1)
    return round(STEPS * right / size), round(STEPS * down / size)


def normals_of(picture, height):
    def normal(x, y):
        if picture[x, y] == CLEAR:
            return CLEAR
        return facing((height(x - 1, y) - height(x + 1, y)) / 2, (height(x, y - 1) - height(x, y + 1)) / 2)

    return paint(picture.width, picture.height, normal)


def embossed(picture):
    """The normals of a figure that is rounded at its outline, and stands out where it is bright."""
    def height(x, y):
        if picture[x, y] == CLEAR:
            return 0
        near = range(-2, 3)
        inside = min((math.hypot(dx, dy) for dx in near for dy in near if picture[x + dx, y + dy] == CLEAR), default=3)
        return 1.4 * math.sqrt(inside) + sum(bytes.fromhex(PALETTE[picture[x, y]])[:3]) / 765

    return normals_of(picture, height)


def save_normals(normals, assets, name):
    normals.save(assets / "normals" / f"{name}.png", NORMALS)
