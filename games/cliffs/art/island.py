"""The island as a Tiled map."""

from itertools import groupby

import plan
from props import PROPS
from terrain import paint_layers
from tiled import point, save_map, strip

SIGN = "Some stars can only be reached from above. Step off a cliff to leap. {undo} takes back a step."


def blocking_layer(x, y):
    """The name of the layer whose tile blocks a cell, if any does."""
    thing = plan.thing(x, y)
    if thing in "H=" or plan.is_brink(x, y):
        return None
    if thing == "x" or (thing in PROPS and PROPS[thing][1] > 0):
        return "Props"
    return "Cliffs" if plan.is_rock(x, y) else "Ground" if plan.is_water(x, y) else None


def marks():
    for y in range(plan.HEIGHT):
        for x in range(plan.WIDTH):
            if kind := {"@": "start", "*": "star", "H": "stairs"}.get(plan.thing(x, y)):
                yield point(kind, x, y)
            if plan.thing(x, y) == "!":
                yield point("sign", x, y, SIGN)
        for brink, cells in groupby(range(plan.WIDTH), lambda x: plan.is_brink(x, y)):
            if brink:
                run = list(cells)
                yield strip("fall", run[0], y, len(run))


def make(assets):
    save_map(assets / "island.tmx", paint_layers(), blocking_layer, list(marks()))
