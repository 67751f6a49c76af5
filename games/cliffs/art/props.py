"""What stands on the ground. A prop is a list of frames, and its foot is the middle of its bottom edge."""

from pixels import CLEAR, Picture, grid, grids, paint, scatter, shade

LEAVES = grid("""
    ....3333....
    ..33333323..
    .3333232222.
    332323222222
    232222222121
    222222212111
    122121211110
    .1111111110.
    .01.0110.00.
""")

TRUNK = grid("""
    ...k1111k...
    ...k1111k...
    ...k2121k...
    ...k3221k...
    ...k3221k...
    ..k332221k..
    .k32k32k21k.
    ..kk.kk.kk..
""")


def foliage(width, height, clumps, ramp):
    """Clumps of leaves from the back to the front, each (left, top, how brightly it is lit)."""
    picture = Picture(width, height)
    for left, top, light in clumps:
        picture.stamp(LEAVES.recolored("0123", [shade(ramp, light + step) for step in range(4)]), left, top)
    return picture.outlined(ramp[0])


def broadleaf(ramp):
    clumps = [(4, 22, -1), (16, 22, -1), (10, 23, -1), (1, 17, 0), (19, 17, -1), (10, 17, 0), (19, 11, 0), (15, 14, 0),
              (1, 11, 0), (6, 13, 1), (17, 6, 0), (3, 6, 1), (11, 8, 1), (13, 2, 1), (7, 2, 1)]
    return Picture(32, 40).stamp(TRUNK, 10, 30).stamp(foliage(32, 34, clumps, ramp))


def pine():
    picture = Picture(26, 42).stamp(TRUNK, 7, 32)
    crown = Picture(26, 42)
    for top, height, reach in ((18, 16, 12), (12, 14, 10), (6, 12, 7.5), (1, 9, 5)):
        for x, y in Picture(26, height + 2).points():
            across = (x - 12.5) / (1 + (reach - 1) * min(1, y / (height - 2)))
            hem = height - (0, 1, 2, 1)[x % 4] - 2 * across**2
            if abs(across) <= 1 and y < hem:
                crown[x, top + y] = shade("abcd", 1.3 - across * 1.1 + (y > hem - 3) + scatter(x, y // 2, top) * 0.5)
            elif abs(across) <= 1 and y < hem + 2 and crown[x, top + y] != CLEAR:
                crown[x, top + y] = "a"
    return picture.stamp(crown.outlined("a"))


def bush():
    picture = foliage(16, 16, [(1, 5, 0), (3, 5, 0), (2, 2, 1)], "abcde")
    for berry in ((4, 6), (9, 4), (11, 9), (6, 10)):
        picture[berry] = "R"
    return picture


BOULDER, SIGN, STUMP = grids("""
    ................ ................ ................
    ................ .kkkkkkkkkkkkkk. ................
    .....kkkkkk..... k44444444444443k ................
    ...kkiiiiihkk... k43333311333332k ................
    ..kiiwwiiiihhk.. k43333111133332k ....kkkkkkkk....
    .kiiwiiiiihhhgk. k43331311313332k ...k55544555k...
    .kiiiiiihhhhggk. k43333311333332k ..k5543333455k..
    khiiihhhghhhgggk k32222222222222k ..k4554444554k..
    khhhhhhghhhgggGk .kkkkkkkkkkkkkk. ..k3344444421k..
    khhhhhgghhggggGk ......k11k...... ..k3232322121k..
    kghhgggGggggGGGk ......k32k...... .k332323221211k.
    kcgggggGgggGGcGk ......k32k...... k3323322212k111k
    .kdcGGGGGGGcdck. .....ck32kc..... .kkkk322kkk.kkk.
    ..kkkkkkkkkkkk.. .....cckkcc..... .....kkk........
    ................ ................ ................
    ................ ................ ................
""")

FLAMES = grids("""
    .......R........ ........y....... ......O......... ................
    .......RR....... ........R....... ................ .......R..y.....
    ......ROR....... .......RRR...... ......R..R...... .......RR.......
    .....RROOR...... ......RROR...... .....RRRRRR..... .....R.ROR......
    .....ROyORR..... .....RROyOR..... .....ROORORR.... .....RROOOR.....
    ....RROyyOR..... .....ROyyORR.... ....RROyOyOR.... ....RROOyORR....
    ....ROywyORR.... ....RROywyOR.... ....ROyywyOR.... ....ROywyyOR....
    .....OywwyO..... .....OywwyO..... .....OywwyO..... .....OywwyO.....
""")

HEARTH = grid("""
    ...kk.kkkk.kk...
    ..kihk1111kihk..
    .kkhg111111hgkk.
    kihk23222232kihk
    khgkkkk11kkkkhgk
    .kkkiihkkiihkkk.
    ...khhgkkhhgk...
    ....kkk..kkk....
    ................
""")


def tent():
    def canvas(x, y):
        across, reach = x - 21.5, 2 + (y - 5) * 0.72
        if y < 5:
            return "3" if abs(across) < 1 and y > 1 else CLEAR
        if y > 29 or abs(across) > reach:
            return CLEAR
        door = (y - 13) * 0.4 - abs(across)
        if door > 0:
            return "k" if door > 1.5 else "K"
        red = int(abs(across) / reach * 4) % 2 == 1
        lit = across < 0 and y < 28
        return ("R" if lit else "r") if red else ("w" if lit else "4")

    return paint(44, 32, canvas).outlined("k")


FLOWERS = grids("""
    ................ ................
    ...w............ ....w...........
    ..wyw........... ...wyw..........
    ...w............ ....w...........
    ...c.......w.... ...c........w...
    ..cc......wyw... ..cc.......wyw..
    ...........w.... ............w...
    ...........cc... ...........cc...
    ...........c.... ...........c....
    .....w.......... ......w.........
    ....wyw......... .....wyw........
    .....w.......... ......w.........
    ....cc.......... ....cc..........
    .....c.......... .....c..........
    ................ ................
    ................ ................
""")

TUFTS = grids("""
    ................ ................ ................
    ................ ................ ..........e.....
    ...e.e.......... ................ ................
    ..ecece......... ..........e..... ................
    ...ccc.......... ........e.c.e... ................
    ................ ........c.c.c... ....e...........
    ................ .........ccc.... ...ece..........
    ................ ................ ................
    ................ ................ ................
    ..........c.c... ................ ................
    ...........c.... ...c.c.......... ...........e.e..
    ................ ....c........... ................
    ................ ................ ................
    ................ ................ ......e.........
    ................ ................ ................
    ................ ................ ................
""")

MUSHROOMS = grid("""
    ...kkkk.........
    ..kRwRRk........
    .kRRRRwrk..kk...
    .krrrrrrk.kwRk..
    ..kk54kk.kRRrrk.
    ..ck54kc..k54k..
    ...cccc...cccc..
    ................
    ................
    ................
""")

STAIR = grid("""
    kihkiiiiiiiikhgk
    kihkhiiiiiiikhgk
    kihkghhhhhhhkhgk
    khgkGgggggggkgGk
""")

BRIDGE = grid("""
    .kk.............
    k54k............
    k32kkkkkkkkkkkkk
    k324444444444444
    k32kkkkkkkkkkkkk
    k21k144414441444
    1kk4244424442544
    1544254425442444
    1444244424442444
    1444244424342444
    1434244424442444
    1444243424442444
    1kk4244424442434
    k54k244424442444
    k32kkkkkkkkkkkkk
    k324444444444444
    k32kkkkkkkkkkkkk
    k21k122212221222
    .kk.kkkkkkkkkkkk
""")

# By its letter in the plan: the frames, and the width of the shadow. What casts a shadow blocks the way.
PROPS = {
    "T": ([broadleaf("abcde")], 28),
    "Y": ([broadleaf("1rROy")], 28),
    "A": ([pine()], 22),
    "b": ([bush()], 16),
    "o": ([BOULDER], 18),
    "!": ([SIGN], 12),
    "u": ([STUMP], 16),
    "^": ([tent()], 46),
    "&": ([Picture(16, 16).stamp(HEARTH, 0, 7).stamp(flame, 0, 3) for flame in FLAMES], 16),
    "w": ([FLOWERS[0], FLOWERS[0], FLOWERS[1], FLOWERS[1]], 0),
    "p": ([frame.recolored("wy", "Pw").mirrored() for frame in (FLOWERS[1], FLOWERS[0], FLOWERS[0], FLOWERS[1])], 0),
    "m": ([MUSHROOMS], 0),
}
