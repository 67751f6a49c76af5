"""The graveyard as a Tiled map, the title, and the dark around the screen."""

import math

from lettering import title
from pixels import CLEAR, Picture, dither, grid, grids, oval, paint, scatter, shade
from regions import ragged, region
from tiled import CELL, point, save_map

# @ the start, z where zombies rise, + paving, # wall, i a brazier, Y a dead tree, and the letters of PROPS.
PLAN = grid("""
    ####################################
    #..................................#
    #.Y...z....n..t...z..n....z....Y...#
    #...............++++...............#
    #...n..t..n.....++++....t..n..t....#
    #.z.............++++.............z.#
    #.........j....i++++i......m.......#
    #...t..n........++++.....####..n...#
    #..........Y....++++........#......#
    #..m.........++++++++++.....#..j...#
    #.....i.....++++++++++++...........#
    #.z++++++++++++++++++++++++++++++z.#
    #..+++++++++++++++@++++++++++++++..#
    #...........++++++++++++.....i.....#
    #..j...#.....++++++++++............#
    #......#........++++....Y....n..t..#
    #..n...####....i++++i..............#
    #...............++++.......m.......#
    #.z........m....++++...j.........z.#
    #....t..n..t....++++.....n..t..n...#
    #...............++++...............#
    #..Y...z....n....z....t....z....Y..#
    #..................................#
    ####################################
""")

TURF = grids("""
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaabaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaabaaaa aaaaaaaaaaaaaaaa
    aababaaaaaaaaaaa aaaaaaaaaabaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aabababaaaaaaaaa aaaaaaaaaababaaa aaaaaaaaaaaaaaaa aaaaaabaaaaaaaaa
    aaabbbaaaaaaaaaa aaaaaaaaaaabaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaagGaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaKKaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaabaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaabaaa aaababaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaabaa
    aaaaaaaaaaaaaaaa aaaabaaaaaaaaaaa aaaaaaaaaababaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaabaaaa aaabaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
""")

PAVING, CRACKED, WALL_FACE, WALL_TOP = grids("""
    KggggGGKKgggGGGK KggggGGKKgggGGGK kkkkkkkkkkkkkkkk kghhhhhhhhhhhggk
    gGGGGGGKgGGGGGGK gGGGKGGKgGGGGGGK iihiiiihiiiihiii khiiiihhhhhhhggk
    GGGGGGGKGGGGGGGK GGGKGGGKGGGGGGGK hhhhhhhghhhhhhhg khihhhhhhhhhhggk
    GGGGGGGKGGGGGGGK GGGKKGGKGGGGGGGK hhhhhhhghhhhhhhg khhhhhhhhhhhhggk
    GGGGGGKKGGGGGGKK GGKGGGKabGGGGGKK hhhhhhhghhhhhhhg khhhhhhhhhhhhggk
    KKKKKKKKKKKKKKKK KKKKKaabaaKKKKKK gggggggGgggggggG khhhhhhhhhghhggk
    GGGKKgggggGGKKgg GGGKKaaaaaaaKKgg KKKKKKKKKKKKKKKK kghhhhhhhhhhgggk
    GGGKgGGGGGGGKgGG GGGKaaaabaaaKgGG gggKgggggggKgggg kGGGGGGGGGGGGGGk
    GGGKGGGGGGGGKGGG GGGKababaaaaKGGG GGGKgGGGGGGKgGGG kghhhhhhhhhhhggk
    GGKKGGGGGGGKKGGG GGKKaabaaaaKKGGG GGGKGGGGGGGKGGGG khiiihhhhhhhhggk
    KKKKKKKKKKKKKKKK KKKKKKaaaKKKKKKK KKKKKKKKKKKKKKKK khhhhhhhhhhhhggk
    GKKggGGKKggggGGG GKKggGGKKggggGGG gggggggKgggggggK khhhhhhhhhhhhggk
    GKgGGGGKgGGGGGGG GKgGGGGKgGGGGGGG gGGGGGGKgGGGbGGK khhhghhhhhhhhggk
    GKGGGGGKGGGGGGGG GKGGGGGKGGGGGGGG GbGGGGGKGGGbbbGK khhhhhhhhhhhhggk
    KKGGGGKKGGGGGGGG KKGGGGKKGGGGGGGG KbbKKKKKKKKKbKKK kghhhhhhhhhhgggk
    KKKKKKKKKKKKKKKK KKKKKKKKKKKKKKKK kkkkkkkkkkkkkkkk kGGGGGGGGGGGGGGk
""")

PROPS = dict(zip("ntjmzi", grids("""
    ................ ......kkkk...... ................ ................ ................ ................
    .....kkkkkk..... .....kiihgk..... ................ ................ ................ ................
    ....kiiiihhk.... .....kihhgk..... ................ ................ ................ ................
    ...kiihhhhhgk... ..kkkkihhgkkkk.. ........kk...... ................ ................ ................
    ..kiihhGGhhhgk.. .kiiiiihhhhhhgk. .......kcbk..... ................ .....1..11...... ..kkkkkkkkkkkk..
    ..kihhGGGGhhgk.. .kihhhhhhhhhhgk. ...kkkkkbkkkk... ................ ...1121112211... ..kOyyyyyyyyOk..
    ..kihhhGGhhhgk.. .kggggihhgggggk. ..kOOROOOOROOk.. ....pp.......... ..12211KK11211.. ..khhhhhhhhggk..
    ..kihhhGGhhhgk.. ..kkkkihhgkkkk.. .kOOROOOOOOROrk. ...pwpo......... .1211KKkkKK1121. ...kggggggGGk...
    ..kihhhhhhhhgk.. .....kihhgk..... .kOOkyOOOOykRrk. ...oooo......... .121KKkkkkKK111. ....kkhggGkk....
    ..kihggggghhgk.. .....kihggk..... .kOOyyOOOOyyRrk. ....ih....pp.... .1121KKkkKK1211. .....khggGk.....
    ..kihhhhhhhggk.. .....kchggk..... .kROROOyyOOROrk. ....ih...pwoo... ..11221111221... .....khggGk.....
    ..kchgggghhggk.. ....kkcbggkk.... .kROyOOOOOOyRrk. ...bbbb...ih.... ....1112111..1.. ....kkhggGkk....
    .kkcbhhhhhgbgkk. ...kihhchhhggk.. ..kRRyyOyyyRrk.. .........bbbb... ..1............. ...khhhhgggGk...
    .kgbbgggggbbbGk. ...kgggbggggGk.. ...krrrrrrrrk... ................ ................ ...kgggggGGGk...
    ..kkkkkkkkkkkk.. ....kkkkkkkkk... ....kkkkkkkk.... ................ ................ ....kkkkkkkk....
    ................ ................ ................ ................ ................ ................
""")))

FLAMES = grids("""
    .....R...... ..O......... ......R..... .........y..
    ....RR...O.. ......R..... .....RR..... ....R.......
    ....ROR..... .....RRR.... ..R..ROR.... ....RR..R...
    ..R.ROOR.... ....RROR.R.. ..RRROOR.... ...RROR.RR..
    ..RROyORR... ...RROyORR.. ..ROOyORR... ..RROOORRR..
    .RROyyyORR.. ..RROyyyORR. .RROyyyOOR.. ..ROyyOyORR.
    .ROyywyyOR.. ..ROyywyyOR. .ROyywwyOR.. ..ROywyyyOR.
    ..OywwwyO... ...OywwwyO.. ..OywwwyO... ...OywwwyO..
""")

TREE = grid("""
    ..........2.........2...........
    ..........2........2......2.....
    ...2.......2......22.....2......
    ....2......22.....2.....22......
    ....22......2....22.....2.......
    .....2......22...21....21....2..
    .....22......22.221...221...2...
    ..2...222....32221...221..22....
    ...22...222..3221...2221221.....
    .....222.2222322..222211........
    ........222233221222211.........
    ...........2332222111...........
    ............33222211............
    .............322221.............
    ......2......322211.............
    .......22....32kk21.............
    .........222232kk21.............
    ............132kk11.............
    .............322211.............
    .............322121.............
    .............321221.............
    .............321211.............
    ............3322211.............
    ............32222211............
    ...........3321221211...........
    .........3322.221..2111.........
""").outlined("k")

SOLID = "#ntjiY"
PAVED = region(lambda x, y: PLAN[x, y] in "+@", 4)
SIZE = PLAN.width * CELL, PLAN.height * CELL


def ground(x, y):
    luck, edge = scatter(x // CELL, y // CELL), PAVED(x, y) + ragged(x, y) * 2
    if edge < 0:
        return (CRACKED if luck < 0.2 else PAVING).tiled(x, y)
    return "b" if edge < 1 and (x + y) % 3 else TURF[int(luck * len(TURF))].tiled(x, y)


def pool_of_light(radius):
    def color(x, y):
        reach = math.hypot(x - radius + 0.5, (y - radius + 0.5) * 1.15) / radius
        return shade("!*'.", reach * 3.2 + (dither(x, y) - 0.5) * 0.4)

    return paint(radius * 2, radius * 2, color)


def paint_layers():
    shadows, light, above = Picture(*SIZE), Picture(*SIZE), [Picture(*SIZE) for _ in FLAMES]
    props = Picture(*SIZE)
    for x, y in PLAN.points():
        letter, left, top = PLAN[x, y], x * CELL, y * CELL
        if letter == "#":
            shadows.stamp(Picture(CELL, CELL, "%"), left + 3, top + 4)
            props.stamp(WALL_TOP if PLAN[x, y + 1] == "#" else WALL_FACE, left, top)
            continue
        if letter in SOLID:
            shadows.stamp(oval(16, 6, "%"), left + 1, top + 10)
        if letter in PROPS:
            props.stamp(PROPS[letter], left, top)
        if letter == "Y":
            props.stamp(TREE.cut(0, 11, 32, CELL), left - 8, top)
        for flame, layer in zip(FLAMES, above):
            if letter == "Y":
                layer.stamp(TREE.cut(0, 0, 32, 11), left - 8, top - 11)
            elif letter == "i":
                layer.stamp(flame, left + 2, top - 3)
        if letter in "ij":
            radius = 40 if letter == "i" else 22
            light.stamp(pool_of_light(radius), left + 8 - radius, top + 8 - radius)
    return {"Ground": [paint(*SIZE, ground)], "Shadows": [shadows], "Props": [props], "Light": [light], "Above": above}


def gloom(x, y):
    return shade(CLEAR + ";:%", (math.hypot(x / 192 - 1, y / 108 - 1) - 0.6) * 4.2 + dither(x, y) * 0.6)


def make(assets):
    marks = [point("start" if PLAN[at] == "@" else "grave", *at) for at in PLAN.points() if PLAN[at] in "@z"]
    save_map(assets / "graveyard.tmx", paint_layers(), lambda x, y: "Props" if PLAN[x, y] in SOLID else None, marks)
    title("HORDE", 4, "wedc", "v").save(assets / "logo.png")
    paint(384, 216, gloom).save(assets / "gloom.png")
