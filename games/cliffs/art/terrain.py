"""Paints the island's plan, pixel by pixel. Every pattern repeats with the cells, so that few tiles differ."""

import math

import plan
from pixels import CLEAR, Picture, grid, oval, paint, scatter, shade
from props import BRIDGE, PROPS, STAIR, TUFTS
from regions import ragged, region
from tiled import CELL

FRAMES = 4
SIZE = plan.WIDTH * CELL, plan.HEIGHT * CELL
CLIFF = 30
BLADES = (-2, 0, 2, 0, -1, 1, 2, 0)
OVERHANG = (2, 3, 4, 3, 2, 1, 2, 3, 3, 2, 1, 1, 3, 4, 2, 1)

ROCK = grid("""
    33221433332214332221143332214333
    33221433332213332221433332213333
    32221333332213322211433322213323
    32211333322211222114333322213333
    22114333322214111124333222112333
    11113323322214443213332222111222
    44321333222143333213332221443111
    33321333222143333211222211433214
    33221233221133332214111114333214
    33221122211133232214443214333213
    33222111114133332214333213332213
    32222144432123322213333213332213
    22221433332212222113333213232213
    22211433332211111113332213332212
    11113333322214443212332212322111
    44321333322143333221222111221144
    33321333222143333221111144111433
    33221323222133333221444332214333
    33221333221133332221433332214333
    33221233221133332221433332213333
    32221122211133232211333322213332
    32221411114133332211333322213333
    22211443322123322211332322212333
    22114333322112222111333222111222
    11143333322141111141233222144111
    32133333222144433221122211433214
    32133233222143333222111114333214
    22133333221143333222144323332213
    22123332221133333222143321332213
    21112222211133233221133221232212
    11441111114123332221133221122111
    44321443321112222211133221111144
""")

DIRT = grid("""
    4444444444444444
    4444444444554444
    4435444444444444
    4444444444444444
    4444444444444344
    4444445444444444
    4444443344444444
    4444444444444444
    4554444444444444
    4444444444454444
    4444444444433444
    4444434444444444
    4444444444444444
    4444444455444444
    4344444444444444
    4444444444444444
""")

MEADOW = grid("""
    cccccccccccccccc
    cccdcccccccccccc
    cdcdcdcccccccccc
    ccbbbcccccccdccc
    cccccccccccccccc
    cccccccccccccccc
    cccccccccccccccc
    ccccccdccccccccc
    cccccccccccdcccc
    cccccccccdcdcdcc
    ccccccccccbbbccc
    cccccccccccccccc
    ccdcdccccccccccc
    cccbcccccccccccc
    cccccccccccccccc
    cccccccccccccccc
""")

WATER = region(plan.is_water, 5)
SEA = region(lambda x, y: plan.height(x, y) < 0 and not plan.is_rock(x, y), 5)
LONG_GRASS = region(lambda x, y: plan.thing(x, y) in ",TYAm", 5)
PATH = region(lambda x, y: plan.thing(x, y) in "+@H=", 3)
TERRACES = [region(lambda x, y, level=level: plan.height(x, y) >= level, 4) for level in range(1, plan.SUMMIT + 1)]


def water(x, y, frame):
    depth = -WATER(x, y) + ragged(x, y)
    tide = (0, 0.8, 1.6, 0.8)[frame]
    if depth < 1 + tide:
        return "w" if depth > tide - 0.5 else "p"
    for number, (left, top) in enumerate(((2, 3), (9, 11))):
        length = (2, 4, 5, 3)[(frame + number * 2) % FRAMES]
        if y % CELL == top and 0 <= x % CELL - left - (frame + number * 2) % FRAMES // 2 < length:
            return "p" if depth < 8 else "o"
    return "o" if depth < 7 or (depth < 9 and (x + y) % 2) else "n"


def land(x, y):
    shore, rough = SEA(x, y), ragged(x, y)
    if shore + rough < 7:
        return "4" if shore + rough < 1.5 else "5"
    if shore + rough < 8:
        return "c"
    if WATER(x, y) + rough < 3:
        return shade("12cc", WATER(x, y) + rough)
    path = PATH(x, y) + rough
    if path < -1:
        return DIRT.tiled(x, y) if PATH(x, y - 1) + ragged(x, y - 1) < -1 else "3"
    if path < 0:
        return "c"
    if LONG_GRASS(x, y) + BLADES[x % 8] * (1 if LONG_GRASS(x, y + 2) < LONG_GRASS(x, y - 2) else -1) < -1:
        return MEADOW.tiled(x, y)
    variant = int(scatter(x // CELL, y // CELL) * 5)
    middle = x // CELL * CELL + 8, y // CELL * CELL + 8
    in_the_open = WATER(*middle) > 12 and PATH(*middle) > 12 and LONG_GRASS(*middle) > 9
    tuft = TUFTS[variant].tiled(x, y) if variant < len(TUFTS) and in_the_open else CLEAR
    return "d" if tuft == CLEAR else tuft


def paint_ground():
    dry = paint(*SIZE, lambda x, y: land(x, y) if WATER(x, y) >= ragged(x, y) else CLEAR)
    return [paint(*SIZE, lambda x, y: water(x, y, frame) if dry[x, y] == CLEAR else dry[x, y])
            for frame in range(FRAMES)]


def cliff_depth(terrace, x, y):
    """How far down the terrace's cliff a point is, from 0 to 1; more where it lies beyond the foot."""
    if terrace(x, y) < 0:
        return 2
    for drop in range(0, CLIFF - 2):
        if terrace(x, y - drop) < 0:
            return drop / CLIFF
    # The cliff spreads as it goes down, which is what shows of it at a terrace's sides.
    aside = min(terrace(x, y - drop) for drop in (0, 5, 10, 15, CLIFF - 11))
    return (aside + ragged(x, y)) / 12.5


def rock(terrace, x, y, depth):
    if any(terrace(x, y - drop) < 0 for drop in range(1, OVERHANG[x % CELL])) or terrace(x, y) < 1:
        return "c"
    if terrace(x, y - OVERHANG[x % CELL]) < 0 or terrace(x, y) < 2:
        return "a"
    if terrace(x, y - OVERHANG[x % CELL] - 2) < 0:
        return "1"
    facing_east = terrace(x - 3, y - 12) < terrace(x + 3, y - 12) - 3
    darkness = facing_east + (depth > 0.78)
    return "K" if depth > 0.95 else shade("K1234", int(ROCK.tiled(x, y)) - darkness)


def waterfall(x, y, depth, frame):
    if depth > 0.8 + 0.1 * math.sin(x * math.pi / 4 + frame * math.pi / 2):
        return "w" if scatter(x % CELL // 2, y % CELL // 2, frame) < 0.75 else "p"
    streak = (y - frame * 4 + int(scatter(x % CELL // 2) * CELL)) % CELL
    return "w" if streak < 2 else "p" if streak < 6 or depth < 0.1 else "o" if streak < 13 else "n"


def paint_cliffs(shadows):
    frames = [Picture(*SIZE) for _ in range(FRAMES)]
    near_rock = {(x, y) for x, y in plan.HEIGHTS.points() if plan.is_rock(x, y) or plan.is_rock(x, y + 1)}
    for x, y in shadows.points():
        if (x // CELL, y // CELL) not in near_rock and (x // CELL, y // CELL - 1) not in near_rock:
            continue
        for terrace in TERRACES:
            depth = cliff_depth(terrace, x, y)
            falling_water = plan.thing(x // CELL, y // CELL) == "~"
            if depth <= 1:
                shadows[x + 3, y + 4] = CLEAR if falling_water or terrace(x + 3, y + 4) < 0 else ":"
                for frame, picture in enumerate(frames):
                    picture[x, y] = waterfall(x, y, depth, frame) if falling_water else rock(terrace, x, y, depth)
            elif -1.2 < terrace(x, y) < 0 and not falling_water:
                for picture in frames:
                    picture[x, y] = "e"
    return frames


def built(x, y):
    """The stairs or the end of a bridge that a cell holds, and how far above the cell it begins."""
    if plan.thing(x, y) == "H":
        return paint(CELL, CELL, STAIR.tiled), 0
    return (BRIDGE.mirrored() if plan.thing(x - 1, y) == "=" else BRIDGE), 2


def paint_layers():
    """The map's layers from the bottom up, each a list of frames."""
    shadows, treetops = Picture(*SIZE), Picture(*SIZE)
    cliffs = paint_cliffs(shadows)
    props = [Picture(*SIZE) for _ in range(FRAMES)]
    for x, y in plan.THINGS.points():
        if plan.thing(x, y) in "H=":
            picture, rise = built(x, y)
            for layer in props:
                layer.stamp(picture, x * CELL, y * CELL - rise)
        elif plan.thing(x, y) in PROPS:
            frames, shadow = PROPS[plan.thing(x, y)]
            middle, foot = x * CELL + CELL // 2, (y + 1) * CELL
            width, height = frames[0].width, frames[0].height
            shadows.stamp(oval(shadow, shadow // 3 + 2, ":"), middle - shadow // 2 + 1, foot - shadow // 6 - 4)
            for frame, layer in enumerate(props):
                layer.stamp(frames[frame % len(frames)].cut(0, height - CELL, width, CELL), middle - width // 2, y * CELL)
            # All but the lowest cell of a tall prop hides the hero who walks behind it.
            treetops.stamp(frames[0].cut(0, 0, width, max(0, height - CELL)), middle - width // 2, foot - height)
    return {"Ground": paint_ground(), "Shadows": [shadows], "Cliffs": cliffs, "Props": props, "Treetops": [treetops]}
