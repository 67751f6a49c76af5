"""All that moves or shines. Figures face right, and get their outlines here."""

import math

from lettering import title
from pixels import CLEAR, Picture, grid, grids, paint, save_sheet, scatter, shade
from relief import embossed, save_normals

MINER = grid("""
    ......Oyyy......
    .....Oywyyyhw...
    .....OOyyyyhp...
    ....OOOOOOOO....
    .....2Ssksks....
    .....2Ssksks....
    .....22Sssss....
    .....RRRRRR.....
    ...33mnnonn.....
    ...23mnnnnn.....
    .....mnnnnm.....
""")

STAND, *STRIDES, LEAP, DROP = grids("""
    .....mm..nn..... ....mm...nnn.... ......mmnn...... ....nn...mmm.... ......nnmm...... ....1mm..nn2.... ....mm....nn....
    .....11..222.... ...11......22... .....11.22...... ...22......11... .....22.11...... ....1.....22.... ....11....22....
""")

BEETLE = grids("""
    .....VVPP....... .....VVPP....... ................
    ...vVVPwPPV..... ...vVVPwPPV..... ................
    ..vVVVVPPVVv.... ..vVVVVPPVVv.... ................
    ..vVvVVVVvVvGGi. ..vVvVVVVvVvGG.. ................
    ..vvvVvvVvvGyG.. ..vvvVvvVvvGyGi. ....vVVPPVv.....
    ...KKKKKKKKGGGi. ...KKKKKKKKGGG.. ..vvVvVVvVVvGG..
    ...h..h...h..... ....h..h.h...... .hh.KKKKKKK.hGi.
""")

BAT = grids("""
    .VV..........VV. ................ ................
    .vVV..v..v..VVv. ......v..v...... ......v..v......
    ..vVV.vvvv.VVv.. ......vvvv...... ......vvvv......
    ..vvVVyvvyVVvv.. .VVVVVyvvyVVVVV. .....VyvvyV.....
    ....vvvvvvvv.... .vvvvvvvvvvvvvv. ...VVvvvvvvVV...
    ......wvvw...... .v.v..wvvw..v.v. ..VVvvwvvwvvVV..
    ................ ................ ..Vv........vV..
""")

GEM = grids("""
    ..5ww5y.. ..5w5y... ...w5.... ...y5w5..
    .5wyyyyO. .5wyyyO.. ...5y.... ..Oyyyw5.
    .yyyyyOO. .yyyyOO.. ...yO.... ..OOyyyy.
    ..yyyOO.. ..yyOO... ...yO.... ...OOyy..
    ...yOO... ...yO.... ...yO.... ....Oy...
    ....O.... ....O.... ...O..... ....O....
""")

HEART = grid("""
    ...PPP..RRR...
    ..PwwPPRRPRr..
    .PwwPPRRRRRRr.
    .PwPPRRRRRRrr.
    .PPPRRRRRRrrr.
    .RPRRRRRRrrrr.
    ..RRRRRRrrrr..
    ...RRRRrrrr...
    ....RRrrrr....
    .....Rrrr.....
    ......rr......
""")

BOWL = grid("""
    ..ihhhhhhhhhgg..
    ...hggggggggG...
    ....ggGGGGGG....
    .......hG.......
    .......hG.......
    ......hgGG......
    ....hhggGGGG....
""")

CRYSTAL = grid("""
    .......w........
    ......wpo.......
    ......ppo.......
    ......ppon..w...
    ..w...ppon.wpo..
    ..po..ppon.pon..
    ..ppo.ppon.pon..
    ...ponpoonpon...
    ...ponpoonpon...
    ....onpoonon....
    ....mnoonnnm....
""")

MUSHROOM = grids("""
    .....PPPPRR..... ................
    ...PPwwPRRRRr... ................
    ..PPPwwRRRwwRr.. ................
    .RRPRRRRRRwwRrr. ....PPPPPRRR....
    .RwRRRwRRRRRrrr. .PPPwwPRRRRwwRr.
    ..rrrrrrrrrrrr.. .rrrrrrrrrrrrrr.
    ......5543...... .....555443.....
    ......5543...... .....555443.....
    .....555433..... .....555433.....
""")

SIGN = grid("""
    ..444444444443..
    ..411141114113..
    ..433333333333..
    ..411411141333..
    ..322222222222..
    .......32.......
    .......32.......
    .......32.......
""")

LOOSE_STONE = grid("""
    .iiiihiiiiihiih.
    .ihhhGhhhhhGhhg.
    .hhhGhhhhGGhhgg.
    .hgggGgggGggggG.
    ..gggGggggGggG..
    ...GG..GGG.GG...
""")

LIFT = grid("""
    .ihhi4444443444444434444444ihhg.
    .hggh3333332333333323333333hggG.
    .gGGg2222221222222212222222gGGG.
    ..GG.....Ghg........Ghg.....GG..
    ..........op.........op.........
""")

SLAT = grid("""
    .444443.
    5333332y
    .222221.
""")


def framed(picture, bottom=16, width=16, height=16):
    """Outlined, with its last row just above `bottom`."""
    return Picture(width, height).stamp(picture, 0, bottom - picture.height).outlined("k")


def miner(legs, bob=0, hand=(7, 11)):
    figure = Picture(16, 16).stamp(legs, 0, 14).stamp(MINER, 0, 3 + bob)
    figure[hand[0], hand[1] + 1 + bob] = figure[hand[0] + 1, hand[1] + 1 + bob] = "s"
    return figure.outlined("k")


def brazier(frame):
    def fire(x, y):
        sway = math.sin(y * 0.55 + frame * math.tau / 4) * (17 - y) * 0.12
        heat = (y - 3) * 0.34 - abs(x - 7.5 + sway) * 0.85 + scatter(x, y + frame * 2) * 0.9
        return shade("ROyw", heat) if heat > 0 and y < 17 and 2 < x < 13 else CLEAR

    return paint(16, 24, fire).stamp(framed(BOWL, 24, height=24))


def make(assets):
    run = [miner(legs, -(step % 2), ((4, 11), (7, 11), (10, 10), (7, 11))[step]) for step, legs in enumerate(STRIDES)]
    miners = save_sheet(assets / "miner", {
        "idle": (500, [miner(STAND), miner(STAND, 1)]),
        "run": (90, run),
        "jump": (100, [miner(LEAP, 0, (11, 9))]),
        "fall": (100, [miner(DROP, -1, (3, 8))]),
        "cheer": (260, [miner(STAND, 1, (11, 9)), miner(DROP, -2, (12, 6))]),
    })
    beetles = save_sheet(assets / "beetle", {"walk": (140, [framed(frame) for frame in BEETLE[:2]]),
                                             "squashed": (400, [framed(BEETLE[2])])})
    flaps = [framed(BAT[frame], 11) for frame in (0, 1, 2, 1)]
    save_sheet(assets / "bat", {"fly": (90, flaps), "squashed": (120, flaps[2:3])})
    save_sheet(assets / "gem", {"spin": (130, [framed(frame, 7, 9, 8) for frame in GEM[:1] * 3 + GEM[1:]])})
    save_sheet(assets / "brazier", {"cold": (100, [framed(BOWL, 24, height=24)]), "lit": (110, [brazier(frame) for frame in range(4)])})
    save_sheet(assets / "mushroom", {"rest": (100, [framed(MUSHROOM[0])]), "spring": (110, [framed(frame) for frame in MUSHROOM[::-1]])})
    framed(HEART, 12, 14, 13).save(assets / "heart.png")
    miner(STAND).save(assets / "icon.png")
    framed(CRYSTAL).save(assets / "crystal.png")
    framed(SIGN).save(assets / "sign.png")
    framed(LOOSE_STONE, 7, height=8).save(assets / "loose_stone.png")
    framed(LIFT, 6, 32, 8).save(assets / "lift.png")
    for name, picture in ("miner", miners), ("beetle", beetles), ("loose_stone", framed(LOOSE_STONE, 7, height=8)):
        save_normals(embossed(picture), assets, name)
    SLAT.save(assets / "slat.png")
    title("CAVERNS", 4, "wpponm", "K").save(assets / "logo.png")
