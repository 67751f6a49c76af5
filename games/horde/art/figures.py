"""Who fights, and what they leave behind. Figures face right."""

import math

from pixels import CLEAR, Picture, grid, grids, oval, paint, save_sheet

KNIGHT = grid("""
    ...kkkk.........
    ..kRROOk........
    .kRrRRRkkkk.....
    .kRkkrkwiiikk...
    ..k.kiwwiiiihk..
    ...kiiwiiiiihk..
    ...khiikkkkkkk..
    ...khiiksksskk..
    ...khhiksksskk..
    ...kghhikkkkhk..
    ....kgghhhhhk...
    ...krkkkkkkk....
    ..krRkiinnynk...
    ..krRkihnyyyk...
    ..krrkkkmnymk...
    ...kkk22y22k....
""")

WALKER = grid("""
    ................
    ................
    .....kkkkkk.....
    ....kPPVeeek....
    ...kPVPeeeedk...
    ...kdeeeeeeek...
    ...kdewwedwwk...
    ...kdewkedwkk...
    ...kcdeeeeeek...
    ...kcddkwkwkk...
    ....kccddddk....
    ....kkkkkkkkkkk.
    ...kVVVdeeeeeeek
    ...kvVVkkkkkkdk.
    ...kvVvVVVdddk..
    ...kvkvvkvkkk...
""")

RUNNER = grid("""
    ................
    ................
    ................
    ................
    ....kk.kkkkk....
    ....kpkppwppk...
    ....kopppppppk..
    .....koRRppRRk..
    .....kopRppRpk..
    ...kkkopppppk...
    ..kpokokwkwkk...
    .kpopokoooook...
    .kopopokkkkkkk..
    .knonopppppppwk.
    ..knnnkkkkkkkk..
    ...kk111111k....
""")

BRUTE = grid("""
    ..........kkkkkk........
    ......kkkkkddddck.......
    ....kkddcckdeddddk......
    ...kddeddckdkkdkkk......
    ..kdeeddcckdyRdyRk......
    ..kdedddcckcdddddkkk....
    .kddddkccckcwkkwkkcck...
    .kddddckccckwccwkkccbk..
    .kcddcckRccckkkkccccbk..
    .kcdccbkcRccccdddckcbk..
    .kcccbbkRcRccdddddkcbbk.
    .khihggkccccdddddckhggk.
    .kghggGkbcccdddddckgGGk.
    kddddcckbbcccdddcbkccbbk
    kdeddcckbbbccccbbbkccbbk
    kdddccbk122222y221kcbbbk
    .kccbbk1122222222kkkkkk.
    ..kkkk.k11211211k.......
""")

# Standing, then the two strides of a run.
LEGS = grids("""
    ....k##kk##k.... ...k##kkkk##k... ....kkk###kk....
    ....k##kk##k.... ..k##k...k###k.. ......k##k......
    ....kkkkkkkk.... ...kk.....kkk... ......kkkk......
""")

SWORD = grid("""
    ....kk..............
    ...kyOkkkkkkkkkkkk..
    kkkkyOwwwwwwwwwwwwk.
    ky22yOiiiiiiiiiiiiwk
    kkkkyOhhhhhhhhhhhhk.
    ...kyOkkkkkkkkkkkk..
    ....kk..............
""")

COIN = grids("""
    ..kkkk.. ...kk... ...kk... ...kk...
    .kwyyOk. ..kwyk.. ...kk... ..kyOk..
    kwyOOyOk .kwOyOk. ..kwOk.. .kwyOOk.
    kyyOyyOk .kyOyOk. ..kwOk.. .kyyOOk.
    kyyOyyOk .kyOyOk. ..kwOk.. .kyyOOk.
    kyyyyyOk .kyyyOk. ..kwOk.. .kyyyOk.
    .kOOOOk. ..kOOk.. ...kk... ..kOOk..
    ..kkkk.. ...kk... ...kk... ...kk...
""")

HEART = grid("""
    .kkk.kkk.
    kRwRkRRRk
    kwRRRRRrk
    kRRRRRRrk
    .kRRRRrk.
    ..kRRrk..
    ...krk...
    ....k....
""")

MOUND = grid("""
    ....2..32...2...
    ..k2322212232k..
    .k121121121121k.
""")

BONES = grid("""
    ......kkkk......
    .....kiiiik.kk..
    .kk..kikikkkiik.
    kiikkkhiihkihk..
    .kkhihkhkhkkk...
    ...kkk.k.k......
""")

# What the shop sells.
ICONS = dict(zip(("edge", "speed", "reach", "haste", "heart", "force", "whirl", "magnet"), grids("""
    ........kkkk ....kkkkk... ...kkkkk.... .....kkkkk.. ............ ....kkk..... ...kkkkkk... ...kkkkkk...
    .......kwwik ....k443k... ..kwwwppkk.. ....kwyyOk.. .kkkk..kkkk. ...kiwikk... ..kppwwwwk.. ..kRROORRk..
    ......kwwihk kkk.k332k... ...kkkpwwpk. ...kwyyOk... kRwwRkkRRRrk ..kiwiihhk.. .kpokkkkwwk. .kRRRRRRRrk.
    .....kwwihk. kwwkk332k... ......kkwwk. ..kwyyOk.... kwRRRRRRRRrk ..khiihhggk. kpok....kwwk kRRrkkkkRRrk
    .kk.kwwihk.. .kwik332k... ........kwpk .kwyyyOkkk.. kRRRRRRRRRrk ...khhhggGk. kok..kk..kwk kRRk....kRrk
    .kykwwihk... ..kkk332kk.. ........kwpk .kyyyyyyyOk. kRRRRRRRRRrk ...k3kggGk.. kok.kwpk.kpk kRRk....kRrk
    ..kywihk.... ....k33333kk ........kwpk ..kkkkyyOk.. .kRRRRRRRrk. ..k32kkGk... kok.kpk..kpk kRRk....kRrk
    ..kkyhk..... ...k3333443k ........kwpk ....kyyOk... ..kRRRRRrk.. .k32k..k.... knok.kokkpok kkkk....kkkk
    .k32kOk..... ...k2222222k ......kkwpk. ...kyyOk.... ...kRRRrk... k32k........ .knk..koook. kwik....kwik
    ky2k.kk..... ...k1111111k ...kkkpppok. ...kyOk..... ....kRrk.... k2k......... ..k....kkk.. kihk....kihk
    kOk......... ...kkkkkkkkk ..koooookk.. ..kyOk...... .....kk..... kk.......... ............ kkkk....kkkk
    kk.......... ............ ...kkkkk.... ..kkk....... ............ ............ ............ ............
""")))


def clips(body, trousers, milliseconds):
    """Every frame is 24 by 26 pixels: the figure, and under its feet its shadow."""

    def pose(legs, bob):
        picture = Picture(24, 26).stamp(oval(body.width - 2, 5, "%"), (26 - body.width) // 2, 21)
        picture.stamp(legs.recolored("#", trousers), 4, 21)
        return picture.stamp(body, (24 - body.width) // 2, 21 - body.height + bob)

    stand, stride, passing = LEGS
    return {"idle": (450, [pose(stand, 0), pose(stand, 1)]),
            "walk": (milliseconds, [pose(stride, 1), pose(passing, 0), pose(stride, 0), pose(stand, 1)])}


def zombie_clips(body, trousers, milliseconds):
    result = clips(body, trousers, milliseconds)
    standing = result["idle"][1][0]
    rising = [Picture(24, 26).stamp(standing.cut(0, 0, 24, 24 - sunk), sunk // 3 % 2, sunk).stamp(MOUND, 4, 21)
              for sunk in range(21, 0, -3)]
    return result | {"rise": (110, rising)}


def slash(sweep):
    """A crescent around the middle of the picture, swept from the top. `sweep` is how far its head has come."""

    def color(x, y):
        angle, radius = math.atan2(y - 31.5, x - 31.5) / 1.35, math.hypot(x - 31.5, y - 31.5)
        behind = (sweep - angle) / 2
        if abs(angle) > 1 or not 0 <= behind <= 1:
            return CLEAR
        inside = (31 - radius) / (1 + 15 * (1 - behind) * (1 - angle**4))
        return CLEAR if not 0 <= inside <= 1 else "w" if inside < 0.55 else "p" if inside < 0.85 else "o"

    return paint(64, 64, color)


def make(assets):
    save_sheet(assets / "knight", clips(KNIGHT, "h", 100))
    save_sheet(assets / "zombies" / "walker", zombie_clips(WALKER, "m", 190))
    save_sheet(assets / "zombies" / "runner", zombie_clips(RUNNER, "o", 80))
    save_sheet(assets / "zombies" / "brute", zombie_clips(BRUTE, "b", 240))
    save_sheet(assets / "slash", {"cut": (40, [slash(sweep) for sweep in (0.2, 1, 1.6, 2.3)])})
    save_sheet(assets / "coin", {"spin": (100, COIN)})
    SWORD.save(assets / "sword.png")
    HEART.save(assets / "heart.png")
    BONES.save(assets / "bones.png")
    for name, icon in ICONS.items():
        icon.save(assets / "icons" / f"{name}.png")
