"""Turns sets of cells into shapes with soft, ragged edges."""

import math
from functools import cache

from tiled import CELL

RAGGED = (0, 0, 1, 1, 1, 0, 0, -1, -1, 0, 0, 1, 0, 0, -1, -1)


def region(holds, rounding):
    """The signed distance in pixels to the edge of the cells that `holds` picks: negative inside. Corners are round."""

    @cache
    def distance_among(cells, x, y):
        def to_nearest(wanted):
            gaps = [math.hypot(max(left - x, 0, x - left - CELL), max(top - y, 0, y - top - CELL))
                    for (left, top), held in cells if held == wanted]
            return min(gaps + [CELL])

        return to_nearest(True) - to_nearest(False)

    @cache
    def smooth_among(cells, x, y):
        around = (-rounding, 0, rounding)
        return sum(distance_among(cells, x + dx + 0.5, y + dy + 0.5) for dx in around for dy in around) / 9

    @cache
    def cells_around(column, row):
        steps = (-1, 0, 1)
        return tuple(((dx * CELL, dy * CELL), holds(column + dx, row + dy)) for dx in steps for dy in steps)

    @cache
    def distance(x, y):
        return smooth_among(cells_around(x // CELL, y // CELL), x % CELL, y % CELL)

    return distance


def ragged(x, y):
    return (RAGGED[x % CELL] + RAGGED[(y + 5) % CELL]) * 0.5
