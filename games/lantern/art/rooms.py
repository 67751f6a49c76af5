"""The three rooms of the lighthouse. They are painted as if by day: the game lights them."""

import math
import random

from paint import Picture, arch, blend, box, oval, path, polygon, union
from things import BRASS, IRON

OAK, DARK_OAK = ("#b98452", "#93613c"), ("#7a5038", "#5a3828")
FLOOR = 790


def masonry(p, x, y, width, height, dark, light, course=74):
    dice = random.Random(x + y)
    p.fill(box(x, y, width, height), blend(dark, "#1a1430", 0.45), rough=1)
    for top in range(y, y + height, course):
        left = x - dice.uniform(0, course)
        while left < x + width:
            length = dice.uniform(1.3, 2.6) * course
            with p.at(left, top, angle=dice.uniform(-0.012, 0.012)):
                p.fill(box(3, 3, length - 6, course - 6, course * 0.2), blend(dark, light, dice.random()), 11, rough=1.5)
            left += length


def floor(p, dark, light, length, **texture):
    dice, top, depth = random.Random(length), FLOOR, 26
    p.fill(box(0, FLOOR, 1920, 300), blend(dark, "#1a1430", 0.6))
    while top < 1080:
        left = -dice.uniform(0, length)
        while left < 1920:
            right = left + dice.uniform(0.7, 1.3) * length * depth / 36
            lean, lean_right = ((x - 960) * depth / 700 for x in (left, right))
            p.fill(polygon([(left + 2, top + 1), (right - 2, top + 1), (right + lean_right - 2, top + depth - 2),
                            (left + lean + 2, top + depth - 2)]), blend(dark, light, dice.random()), 4, **texture)
            left = right
        top, depth = top + depth, depth * 1.2
    p.fill(box(-60, FLOOR - 14, 2040, 36), "#1a1430", soft=24, alpha=0.45)


def footprint(p, x, y, width):
    p.fill(oval(x, y, width / 2, 16), "#1a1430", soft=16, alpha=0.6)


def doorway(p, x, y, width, height):
    """A stone arch around a dark opening, which is returned."""
    p.fill(arch(x - 40, y - 40, width + 80, height + 40), "#5c5666", 4, 16)
    for stone in range(9):
        with p.at(x + width / 2, y + width / 2, angle=(stone - 4) * math.pi / 9):
            inner, outer = width / 2 - 2, width / 2 + 46
            p.fill(polygon([(-inner * 0.16, -inner), (-outer * 0.16, -outer), (outer * 0.16, -outer), (inner * 0.16, -inner)]),
                   blend("#a39a9c", "#c4b8ac", stone * 7 % 5 / 4), 8, rough=1.5)
    course = (height - width / 2) / 5
    for stone in range(10):
        p.fill(box(x + (width if stone % 2 else -46), y + width / 2 + stone // 2 * course + 2, 46, course - 4, 8),
               blend("#a39a9c", "#c4b8ac", stone * 7 % 5 / 4), 8, rough=1.5)
    opening = arch(x, y, width, height)
    p.fill(opening, ("#14112a", "#3a3350"), 2)
    return opening


def stairs(p, x, y, width, height):
    with p.inside(doorway(p, x, y, width, height)):
        for step in range(8, -1, -1):
            p.fill(box(x - 10 + step * step * 2.4, y + height - 44 - step * 42, width + 40, 48 + step * 42, 8),
                   blend("#b0a5a2", "#1d1936", step / 8.5), 8, 12, rough=1.2)


def shelf(p, x, y, width, jars):
    dice = random.Random(x)
    for at in range(jars):
        left, tall = x + 16 + at * 62, dice.uniform(52, 92)
        color = dice.choice(("#d9c7a3", "#6fa394", "#c9714f", "#6f8fbd", "#d8a94f"))
        neck = dice.choice((9, 18))
        p.fill(union(box(left, y - tall, 46, tall, 14), box(left + 23 - neck, y - tall - 22 + neck, neck * 2, 40)), color, 12, 8)
        p.fill(box(left + 21 - neck, y - tall - 28 + neck, neck * 2 + 4, 9), DARK_OAK, 3)
        p.fill(box(left + 9, y - tall * 0.6, 28, 20), "#f8ecd0", alpha=0.8)
    for left in (x + 30, x + width - 46):
        p.fill(path(f"M{left} {y} L{left + 16} {y} {left + 16} {y + 48} {left} {y + 60}Z"), DARK_OAK, 4, 8)
    p.fill(box(x, y, width, 18), OAK, 5, 14, wood=1)


def barrel(p, x, y, size=1):
    with p.at(x, y, size):
        body = path("M-70 0 Q-104 -105 -70 -210 L70 -210 Q104 -105 70 0Z")
        p.fill(body, OAK, 44, 18, rough=1)
        with p.inside(body):
            p.line(" ".join(f"M{u} 0 Q{u * 1.45} -105 {u} -210" for u in (-46, -17, 17, 46)), "#5a3828", 3, alpha=0.7)
            for v in (-188, -146, -68, -26):
                p.line(f"M-100 {v} Q0 {v + 14} 100 {v}", IRON, 12, bevel=4, shadow=3)


def crate(p, x, y, size):
    for plank in range(4):
        p.fill(box(x, y - size + plank * size / 4, size, size / 4 - 2), OAK[1], 4, 10, wood=1)
    p.line(f"M{x + 16} {y - 16} L{x + size - 16} {y - size + 16}", OAK[0], 20, bevel=4, shadow=6, wood=1)
    p.fill(box(x + 10, y - size + 10, size - 20, size - 20, 1), OAK[0], 4, 6, line=20, wood=1)


def life_ring(p, x, y):
    p.fill(oval(x, y, 52), "#f3ead8", 14, 12, line=32)
    for quarter in range(4):
        with p.at(x, y, angle=quarter * math.pi / 2 + 0.8), p.inside(box(-17, -80, 34, 60)):
            p.fill(oval(0, 0, 52), "#d1493f", 14, line=32)
    p.line(f"M{x} {y - 36} L{x} {y - 96}", "#d9c08c", 6, bevel=3, shadow=4)


def kitchen(p):
    p.fill(box(-9, -9, 1938, 820), ("#d8bf9c", "#ecd9b6"), rough=1.3)
    for x in range(0, 1920, 64):
        p.fill(box(x + 1, 560, 62, 240), blend("#4f8686", "#609a94", x * 7 % 5 / 4), 6, rough=0.6)
    p.fill(box(-9, 546, 1938, 24), "#3d6a70", 7, 10)
    floor(p, "#96643f", "#b98452", 520, wood=1.3)

    with p.inside(doorway(p, 110, 370, 210, 424)):
        for x in range(110, 320, 42):
            p.fill(box(x + 1, 370, 40, 424), DARK_OAK, 6, rough=1)
        for y in (500, 700):
            p.fill(box(100, y, 170, 20, 10), IRON, 5, 5)
    p.fill(box(272, 570, 34, 60, 10), BRASS, 5, 5)
    p.fill(union(oval(289, 593, 6), box(286, 595, 6, 19)), "#1a1430")

    breast = path("M470 60 L780 60 800 440 830 440 830 806 420 806 420 440 450 440Z")
    p.fill(breast, "#6a4038", shadow=26)
    with p.inside(breast):
        masonry(p, 400, 60, 450, 760, "#a65a46", "#c98060", 40)
    p.fill(arch(500, 520, 250, 286), "#d2a07c", 8, 8, line=26, rough=1.5)
    p.fill(arch(508, 528, 234, 280), ("#1a1220", "#57302a"), 2)
    p.line("M556 790 L690 768 M562 766 L696 792", "#4a2c24", 26, bevel=9)
    p.line("M625 530 L625 600", IRON, 5)
    p.fill(union(oval(625, 640, 48, 36), box(588, 600, 74, 14)), IRON, 16)
    p.fill(box(396, 432, 458, 34, 6), DARK_OAK, 8, 16, wood=1.3)
    p.fill(box(404, 798, 442, 26, 8), "#a39a9c", 7, 8, rough=1.5)
    p.fill(box(530, 210, 190, 146), OAK, 8, 14, wood=1)
    p.fill(box(546, 226, 158, 114), ("#b9dbe0", "#f3e3bd"), 2)
    p.fill(box(546, 308, 158, 32), "#4f86b8")
    p.fill(path("M590 302 L664 302 652 318 600 318Z M628 240 L660 296 628 296Z M622 252 L622 296 596 296Z"), "#b5473c", 2)
    for x in (450, 790):
        p.fill(box(x - 8, 366, 16, 50), "#f8ecd0", 6, 6)
        p.fill(path(f"M{x - 12} 410 L{x + 12} 410 {x + 20} 433 {x - 20} 433Z"), BRASS, 5)

    window = arch(1160, 190, 240, 320)
    p.fill(window, "#f3ead8", 8, 16, line=40)
    with p.inside(window):
        p.fill(window, ("#2c3f86", "#7fa8dc"), 2)
        p.glow(1330, 280, 70, "#e6f2ff", 0.8)
        p.fill(oval(1330, 280, 22), "#ffffff")
        p.fill(box(1150, 430, 260, 90), ("#3f62a8", "#24356e"))
        p.line("M1280 180 L1280 520 M1150 310 L1410 310 M1150 410 L1410 410", "#f3ead8", 11, bevel=4)
    p.fill(box(1124, 508, 312, 22, 6), "#f3ead8", 6, 12)
    for mirrored in (False, True):
        with p.at(1280, 0, mirrored=mirrored):
            curtain = path("M-176 160 L-76 160 Q-86 330 -146 400 Q-120 450 -124 500 L-180 500Z")
            p.fill(curtain, ("#c9604f", "#a8413f"), 14, 12)
            p.line("M-150 170 Q-150 300 -164 396 M-116 170 Q-118 310 -154 394", "#862f3a", 5, soft=4)
            p.fill(box(-182, 394, 42, 12, 6), BRASS, 4)
    p.line("M1084 160 L1476 160", DARK_OAK, 12, bevel=5, shadow=8)
    shelf(p, 858, 320, 204, 3)
    stairs(p, 1600, 300, 240, 494)

    p.fill(oval(900, 900, 400, 62), "#a8413f", 4, 6, rough=1.2)
    for ring, color in enumerate(("#ecd9b6", "#3d6a70", "#d8a94f")):
        p.fill(oval(900, 900, 366 - ring * 76, 53 - ring * 12), color, line=7, alpha=0.8)
    footprint(p, 1340, 826, 380)
    for x in (1200, 1456):
        p.fill(path(f"M{x} 670 L{x + 28} 670 {x + 22} 828 {x + 6} 828Z"), DARK_OAK, 8, 8)
    p.fill(box(1190, 664, 304, 34), DARK_OAK, 4, 8, wood=1)
    p.fill(box(1170, 644, 344, 26, 8), OAK, 7, 10, wood=1.3)
    p.line("M1462 612 C1490 606 1490 638 1462 634", "#6f8fbd", 7, bevel=3)
    p.fill(box(1422, 600, 44, 45, 9), "#6f8fbd", 10, 6)
    for x in range(150, 1920, 400):
        p.fill(box(x, 60, 70, 62, 8), DARK_OAK, 10, 16, rough=1)
    p.fill(box(-20, -20, 1960, 100), DARK_OAK, 12, 30, wood=1.6)
    for x, drop in ((290, 170), (346, 140), (1540, 160)):
        p.line(f"M{x} 82 L{x} {drop}", "#d9c08c", 3)
        for leaf in range(7):
            with p.at(x, drop - 6, angle=(leaf * 3 % 7 - 3) * 0.13):
                p.fill(oval(0, 42, 8, 44), blend("#5d8a5a", "#9db06a", leaf / 6), 5, 5)


def cellar(p):
    masonry(p, 0, 0, 1920, 800, "#7d8496", "#a9a7a8")
    floor(p, "#6f7488", "#8f8f9a", 230, rough=1.6)
    for left in (-40, 720, 1480):
        vault = path(f"M{left} 330 C{left + 40} -30 {left + 720} -30 {left + 760} 330 L{left + 760} -20 {left} -20Z")
        p.fill(vault, "#4a4a60", shadow=40)
        with p.inside(vault):
            masonry(p, left, -10, 760, 350, "#7a5450", "#9c6c5c", 38)
    for x in (720, 1480):
        for y in range(330, 800, 80):
            p.fill(box(x - 48, y, 96, 78, 10), blend("#9a98a4", "#bab2ac", y * 7 % 3 / 2), 24, 14, rough=1.5)
        for y in (304, 784):
            p.fill(box(x - 66, y, 132, 36, 8), "#bab2ac", 9, 14, rough=1.5)
    p.fill(arch(270, 190, 150, 130), "#bab2ac", 8, 12, line=30, rough=1.5)
    p.fill(arch(274, 194, 142, 122), ("#4a66b8", "#9cc0ec"), 2)
    p.line("M310 200 L310 316 M345 192 L345 316 M380 200 L380 316", IRON, 9, bevel=4)
    stairs(p, 1610, 320, 230, 474)
    life_ring(p, 900, 330)
    shelf(p, 1020, 380, 340, 5)
    shelf(p, 1020, 560, 340, 2)
    for turn in range(4):
        p.fill(oval(560 + turn * 3, 420 + turn * 6, 34 + turn * 4, 62 + turn * 5), "#cdb27c", 4, 5, line=9)
    p.fill(oval(562, 360, 10), IRON, 5, 4)
    for x, width in ((130, 230), (530, 220), (920, 260)):
        footprint(p, x, 822, width)
    barrel(p, 130, 826, 1.15)
    barrel(p, 530, 826, 0.85)
    crate(p, 830, 826, 170)
    crate(p, 856, 656, 110)


def lamp_room(p):
    """Its panes are transparent: the game puts the sky behind them."""
    for x in range(0, 1921, 320):
        p.line(f"M{x + 70} 420 L{x + 200} 150 M{x + 110} 430 L{x + 190} 260", "#ffffff", 12, alpha=0.06)
        p.fill(box(x - 13, 0, 26, 660), ("#46606e", "#5d7c84"), 10)
    p.fill(box(-9, 436, 1938, 14), "#54727c", 6)
    p.fill(box(1622, 130, 276, 496, 8), BRASS, 5, line=14)
    p.fill(box(1630, 470, 16, 70, 8), BRASS, 5, 4)
    for x in range(0, 1920, 160):
        p.fill(box(x + 1, 650, 158, 150), ("#d5cdbd", "#b9b2aa"), 6, rough=1)
        for u, v in ((16, 686), (144, 686), (16, 772), (144, 772)):
            p.fill(oval(x + u, v, 5), "#a39a9c", 4, 2)
    p.fill(box(-9, 630, 1938, 34), "#a8413f", 10, 12, rough=0.6)
    roof = path("M-20 -20 L1940 -20 1940 130 Q960 40 -20 130Z")
    p.fill(roof, ("#6a3038", "#a8413f"), 14, 20, rough=1)
    for x in range(40, 1920, 80):
        p.fill(oval(x, 66 + ((x - 960) / 980) ** 2 * 45, 6), BRASS, 4, 3)
    floor(p, "#7f6250", "#9f7c5e", 460, wood=1.3)
    p.fill(path("M110 806 L390 806 370 880 50 880Z"), ("#0f0d20", "#2c2640"), 2)
    p.fill(path("M110 806 L390 806 370 880 50 880Z"), DARK_OAK, 5, 5, line=14)
    p.line("M170 866 L170 650 Q170 610 206 610 M290 866 L290 650 Q290 610 326 610 M170 840 L290 840 M170 770 L290 770 "
           "M170 700 L290 700", BRASS, 12, bevel=5, shadow=8)

    footprint(p, 960, 830, 480)
    p.fill(path("M860 620 L1060 620 Q1040 740 1120 800 L800 800 Q880 740 860 620Z"), ("#3f7068", "#2c5058"), 44, 14, rough=0.6)
    p.fill(box(770, 792, 380, 40, 12), BRASS, 12, 8)
    lens = path("M790 590 C730 440 770 260 880 170 L1040 170 C1150 260 1190 440 1130 590Z")
    p.fill(lens, ("#a9dce0", "#6fb4c4"), 40, alpha=0.55)
    with p.inside(lens):
        for y in (*range(186, 290, 24), *range(510, 600, 24)):
            p.line(f"M740 {y + 10} Q960 {y - 14} 1180 {y + 10}", ("#f0ffff", "#86c4d4"), 15, bevel=8, alpha=0.75)
        for radius in range(186, 110, -22):
            with p.inside(box(768, 296, 384, 196)):
                p.fill(oval(960, 396, radius), ("#f0ffff", "#86c4d4"), 8, line=14, alpha=0.75)
    p.fill(lens, BRASS, 6, 6, line=14)
    p.fill(path("M860 176 Q880 110 944 104 L944 70 976 70 976 104 Q1040 110 1060 176Z"), BRASS, 18, 8)
    p.fill(box(766, 584, 388, 44, 14), BRASS, 14, 12)
    p.fill(arch(880, 300, 160, 220), "#1d2248", 4, alpha=0.8)
    p.fill(path("M944 584 L950 500 916 478 1004 478 970 500 976 584Z"), BRASS, 8, 6)
    p.fill(arch(880, 300, 160, 220), IRON, 4, 5, line=10)
    p.line("M906 324 L906 518 M1014 324 L1014 518 M882 372 L1038 372", IRON, 6, bevel=3)
    p.line("M1040 380 L1104 400 1104 540 1040 518 M1062 388 L1062 525 M1084 394 L1084 533", IRON, 7, bevel=3, shadow=5)
    p.line("M1272 540 L1250 540 1250 528", BRASS, 7, bevel=3)


def make(assets):
    for room in (kitchen, cellar, lamp_room):
        p = Picture(1920, 1080)
        room(p)
        p.save(assets / "rooms" / room.__name__, normals=True)
