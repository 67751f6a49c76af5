"""Paints a room's rock, planks and spikes, and the depths behind them."""

import math
from functools import cache

from pixels import CLEAR, Picture, dither, grid, grids, paint, scatter, shade
from relief import embossed, facing, normals_of, save_normals
from tiled import CELL

STONE = "kK1234"
MOSS = "abcde"
PERIOD = 32  # The rock repeats, so that most of its tiles do.
DEEPEST = 15

PLANK = grid("""
    4444444344444443
    3333333233333332
    3223333232333232
    1111111111111111
    .k21k......k21k.
    ..kk........kk..
""")

SPIKES = grid("""
    ..w........w....
    ..i....w...i....
    ..ih...i...ih...
    .wih...ih.wih...
    .iih..wih.iih..w
    .iihg.iih.iihg.i
    .ihhg.iihgihhg.i
    iihhgiihhgihhgih
    ihhgGihhgGhhgGih
    hhggGhhggGhggGhg
""")

TUFTS = grids("""
    ................ ................ ..........PP.... ................
    ................ ....e........... .........PwPV... ................
    ...d........e... ....d..d........ ...d......5..... ............d...
    .d.c.d......c... ..d.c.c......d.. ...c.d....4..d.. ..d.......d.c...
""")

DRIPS = grids("""
    ..1221.....121.. .......12221.... ...b.....b...... ................
    ..1221......1... .......12221.... ...b.....a...... ................
    ...121.......... ........1221.... ...c.....b...... ................
    ...11........... ........121..... ...b....cb...... ................
    ....1........... ........121..... ..cb.....b...... ................
    ................ .........11..... ...b.....c...... ................
    ................ .........1...... ...c............ ................
    ................ .........1...... ................ ................
""")


@cache
def stone_at(x, y):
    """The middle of the stone that a pixel is on, and about how far the pixel is from a crack."""
    def seed(column, row):
        spot = column % 3, row % 4
        return (column + 0.15 + 0.7 * scatter("x", spot)) * PERIOD / 3, (row + 0.15 + 0.7 * scatter("y", spot)) * PERIOD / 4

    seeds = (seed(x * 3 // PERIOD + dx, y * 4 // PERIOD + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    (near, (left, top)), (second, _) = sorted((math.hypot((sx - x) * 0.8, sy - y), (sx, sy)) for sx, sy in seeds)[:2]
    return left, top, second - near


def cobbles(x, y):
    """How light the rock is, from about -1 in a crack to 1 on a stone's upper edge."""
    left, top, from_crack = stone_at(x, y)
    return -1 if from_crack < 1 else (top - y) * 0.16 + (left - x) * 0.05 + 0.2


def rock_of(room):
    """Whether each pixel is rock. Outer corners are worn round."""
    def sharp(x, y):
        across, down = x % CELL, y % CELL
        return {"#": True, "/": across + down >= CELL - 1, "\\": down >= across}.get(room[x // CELL, y // CELL], False)

    def worn(x, y):
        return sharp(x, y) and sum(sharp(x + dx, y + dy) for dx in range(-3, 4) for dy in range(-3, 4)) > 23

    return cache(lambda x, y: worn(x, y) if min(x % CELL, y % CELL, -x % CELL, -y % CELL) < 4 else sharp(x, y))


def depths_of(width, height, is_rock):
    """How far each pixel is from the open air."""
    depth = {(x, y): DEEPEST if is_rock(x, y) else 0 for y in range(height) for x in range(width)}
    for way in (1, -1):
        for x, y in list(depth)[::way]:
            steps = (-way, 0, 1), (0, -way, 1), (-way, -way, 1.4), (way, -way, 1.4)
            depth[x, y] = min(depth[x, y], *(depth.get((x + dx, y + dy), DEEPEST) + step for dx, dy, step in steps))
    return depth


def paint_rock(room):
    """Its colours and its normals."""
    width, height = room.width * CELL, room.height * CELL
    is_rock = rock_of(room)
    depth = depths_of(width, height, is_rock)

    def color(x, y):
        if not is_rock(x, y):
            return CLEAR
        below_air = next((up for up in range(1, 7) if not is_rock(x, y - up)), 9)
        moss = 3 + int(scatter(x % CELL) * 2.6)
        if below_air <= moss:
            return MOSS[0] if below_air == moss else shade(MOSS, 4.9 - below_air)
        if depth[x, y] <= 1:
            return STONE[1]
        return shade(STONE, 4.2 - depth[x, y] * 0.2 + cobbles(x % PERIOD, y % PERIOD) * (1.2 - depth[x, y] * 0.05))

    def rise(x, y):
        inside = depth[min(max(x, 0), width - 1), min(max(y, 0), height - 1)]
        return inside and 2.4 * math.sqrt(min(inside, 9)) + 0.45 * min(stone_at(x % PERIOD, y % PERIOD)[2], 4)

    picture = paint(width, height, color)
    return picture, normals_of(picture, rise)


def paint_trim(room):
    """Its colours and its normals."""
    picture = Picture(room.width * CELL, room.height * CELL)
    for x, y in room.cells():
        left, top, pick = x * CELL, y * CELL, int(scatter(room.name, x, y) * 4)
        if room[x, y] == "=":
            picture.stamp(PLANK, left, top)
        elif room[x, y] == "^":
            picture.stamp(SPIKES, left, top + CELL - SPIKES.height)
        elif room[x, y] == "." and room[x, y + 1] == "#":
            picture.stamp(TUFTS[pick], left, top + CELL - TUFTS[pick].height)
        elif room[x, y] == "." and room[x, y - 1] == "#":
            picture.stamp(DRIPS[pick], left, top)
    return picture, embossed(picture)


def pillars(name, count, thickness, ramp):
    """Columns of dripstone, in a picture that repeats both ways, and their normals."""
    width, height = 256, 192

    def side(x, y):
        """From -1 at a pillar's left to 1 at its right, or None beside it."""
        for pillar in range(count):
            chance = [scatter(name, pillar, part) for part in range(4)]
            turn = math.tau * (y / height + chance[0])
            middle = (pillar + chance[1] * 0.7) * width / count + 3 * math.sin(2 * turn)
            half = thickness * (0.45 + chance[2] * 0.6 + 0.8 * math.sin(turn)) + 1.5 * math.sin(7 * turn) + scatter(y // 3, pillar)
            across = (x - middle + width / 2) % width - width / 2
            if abs(across) < half:
                return across / half
        return None

    def color(x, y):
        at = side(x, y)
        return CLEAR if at is None else shade(ramp, (at + 1) / 2 * len(ramp) + (dither(x, y) - 0.5) * 0.6)

    def normal(x, y):
        at = side(x, y)
        return CLEAR if at is None else facing(1.5 * at, 0)

    return paint(width, height, color), paint(width, height, normal)


def make(assets):
    for name, *shape in ("far", 7, 9, "nmm"), ("near", 3, 17, "gGGK"):
        picture, normals = pillars(name, *shape)
        picture.save(assets / f"{name}_pillars.png")
        save_normals(normals, assets, f"{name}_pillars")
