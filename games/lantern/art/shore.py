"""The lighthouse from outside, in layers that move: the sky, the boat, the swell and the rock."""

import math
import random

from paint import Picture, arch, blend, box, oval, path, polygon, union

WINDOW = ("#ffe9a6", "#ffb44d")


def night_sky(p):
    dice, horizon, moon = random.Random(4), 640, (1130, 250)
    p.fill(box(-9, -9, 1938, horizon + 30), ("#141a45", "#27387a", "#4f69ac", "#8f9cc8"), rough=0.35)
    for _ in range(170):
        p.fill(oval(dice.uniform(0, 1920), dice.uniform(0, horizon * 0.75), dice.uniform(0.8, 2.2)), "#eef2ff",
               alpha=dice.uniform(0.25, 0.9))
    p.glow(*moon, 300, "#9db8f0", 0.4)
    p.glow(*moon, 100, "#e6f2ff", 0.6)
    p.fill(oval(*moon, 52), ("#ffffff", "#dbe4f8"), rough=0.8)
    for x, y, width in ((moon[0] + 110, moon[1] + 70, 480), (120, 130, 560), (760, 170, 460), (1800, 380, 560),
                        (260, horizon - 110, 700), (1000, horizon - 150, 620), (1560, horizon - 40, 800), (620, horizon, 700)):
        puffs = [oval(x + width * share, y, width * 0.1 * dice.uniform(0.8, 1.2), (0.5 - abs(share)) * dice.uniform(110, 190))
                 for share in (-0.36, -0.25, -0.13, 0, 0.12, 0.24, 0.36)]
        with p.inside(box(0, 0, 1920, y + 14)):
            p.fill(union(*puffs, box(x - width / 2, y - 12, width, 26, 13)), ("#7488c4", "#3a4a8c", "#2c3a78"), 12, 14,
                   alpha=0.85, rough=0.4)


def waves(p, y, height, length, color):
    dice, x, crests = random.Random(y), -length, ""
    while x < 2200:
        step = length * dice.uniform(0.8, 1.3)
        crests += f"C{x + step * 0.2} {y + height * 1.3} {x + step * 0.7} {y + height} {x + step} {y - height * dice.random()} "
        x += step
    p.fill(path(f"M{-length} {y} {crests} L{x} {y + 330} {-length} {y + 330}Z"), (color, blend(color, "#0e1436", 0.6)), 6, rough=0.5)
    p.line(f"M{-length} {y} {crests}", "#b9d4f5", 1.5 + height / 10, alpha=0.5)


def boulder(p, x, y, size, color):
    dice = random.Random(x * y)
    corners = [(x + math.cos(turn * math.tau / 7) * size * dice.uniform(1, 1.4),
                y + math.sin(turn * math.tau / 7) * size * dice.uniform(0.7, 1)) for turn in range(7)]
    p.fill(polygon(corners), (color, blend(color, "#1a1b3c", 0.6)), 14, 20, rough=1.6)
    p.fill(polygon([corners[4], corners[5], corners[6], (x, y - size * 0.15)]), blend(color, "#c4cdf0", 0.25), 5, rough=1.6, alpha=0.7)


def rock(p):
    tower = path("M1462 250 L1598 250 1646 720 1414 720Z")
    p.fill(tower, "#f0e9e0", 60, rough=1)
    for y in (330, 500):
        with p.inside(path(f"M1400 {y} Q1530 {y + 30} 1660 {y} L1660 {y + 86} Q1530 {y + 116} 1400 {y + 86}Z")):
            p.fill(tower, "#cf4a44", 60, rough=1)
    with p.inside(tower):
        p.fill(path("M1570 240 L1700 240 1700 730 1590 730Z"), "#1d2258", soft=36, alpha=0.45)
    for y in (286, 444):
        p.fill(arch(1516, y, 28, 46), "#27305e", 3, 3)
    p.fill(box(1480, 150, 100, 90), ("#5f7fb8", "#33467f"), 8)
    p.line("M1480 150 L1480 240 M1513 150 L1513 240 M1547 150 L1547 240 M1580 150 L1580 240", "#232848", 6)
    p.fill(path("M1462 154 Q1484 100 1524 94 L1530 58 1536 94 Q1576 100 1598 154Z"), "#b53f40", 14, 5)
    p.fill(path("M1436 238 L1624 238 1602 264 1458 264Z"), "#39406a", 5, 10)
    p.line("M1440 208 L1620 208 " + " ".join(f"M{x} 208 L{x} 238" for x in range(1440, 1621, 20)), "#232848", 3.5)

    p.fill(box(1730, 500, 36, 90), "#a65a46", 6, rough=1.5)
    p.fill(box(1570, 610, 260, 120), "#e6dccb", 8, 16, rough=1.2)
    roof = path("M1544 622 L1596 534 1806 534 1856 622Z")
    p.fill(roof, "#4a5684", 6, 12)
    with p.inside(roof):
        for row in range(4, -1, -1):
            for x in range(1530 + row % 2 * 14, 1860, 28):
                p.fill(box(x, 520 + row * 20, 27, 28, 9), blend("#46527f", "#6572a3", x * row % 7 / 6), 4, 3)
    for x in (1640, 1744):
        p.fill(box(x, 644, 44, 46), WINDOW)
        p.line(f"M{x + 22} 644 L{x + 22} 690 M{x} 667 L{x + 44} 667", "#5a3828", 4)
        p.fill(box(x, 644, 44, 46), "#5a3828", 2, line=5)
    p.fill(arch(1478, 624, 62, 100), "#3d6a70", 5, 5)

    for x, y, size in ((1880, 790, 110), (1700, 800, 110), (1520, 800, 100), (1380, 810, 90)):
        boulder(p, x, y, size, "#666c96")
    p.fill(path("M1300 752 Q1380 706 1500 714 L1930 708 1930 750 Q1820 776 1740 748 Q1640 778 1540 750 Q1420 776 1300 752Z"),
           ("#5f9478", "#35605c"), 9, 10, rough=1.5)
    for x in range(760, 1300, 150):
        p.fill(box(x, 690, 20, 330, 8), ("#7a5a4c", "#2c2438"), 9, rough=1)
        p.line(f"M{x + 10} 770 L{x + 160} 880", "#43354a", 11, bevel=4)
        if x < 1200:
            p.line(f"M{x + 10} 700 Q{x + 85} 734 {x + 160} 700", "#b9a27c", 4, bevel=2)
    for x in range(730, 1370, 42):
        p.fill(box(x, 742, 40, 18), blend("#8f6c54", "#ab8462", x % 5 / 4), 5, 6, wood=1)
    for x, y, size in ((1800, 920, 130), (1590, 910, 120), (1410, 920, 105), (1290, 1000, 80), (1480, 1040, 110), (1720, 1060, 120),
                       (1920, 1040, 110)):
        boulder(p, x, y, size, "#545a86")


def boat(p):
    p.line("M150 200 L150 14 M150 20 L270 196 M150 20 L34 190", "#2c2438", 3)
    p.fill(path("M144 28 Q130 110 142 176 L48 178 Q84 90 144 28Z"), ("#d9705a", "#a8413f"), 12)
    p.fill(path("M158 44 Q226 110 246 180 L158 178Z"), ("#e8e0d8", "#aab0cc"), 12)
    p.fill(path("M22 188 Q150 208 284 184 Q262 250 214 256 L64 256 Q34 236 22 188Z"), ("#3f6c86", "#1d2c50"), 10)
    p.line("M24 192 Q150 212 282 188", "#e8e0d8", 6, bevel=3)
    p.glow(272, 166, 24, "#ffc861")
    p.fill(oval(272, 166, 5), "#fffbe6")


def make(assets):
    p = Picture(1920, 1080)
    night_sky(p)
    for row in range(7):
        waves(p, 636 + row * (10 + row * 2), 2 + row * 2, 40 + row * 20, blend("#5674b4", "#2c4a8c", row / 6))
    p.fill(path("M1100 640 L1160 640 1250 800 1010 800Z"), "#dbe8ff", soft=40, alpha=0.25)
    p.save(assets / "shore" / "sky")

    for name, color, length in (("swell", "#294684", 190), ("surf", "#1f356e", 300)):
        p = Picture(2040, 330)
        waves(p, 40, length / 11, length, color)
        waves(p, 112, length / 9, length * 1.2, blend(color, "#0e1436", 0.18))
        p.save(assets / "shore" / name)

    p = Picture(1920, 1080)
    rock(p)
    p.save(assets / "shore" / "rock", normals=True)

    p = Picture(300, 260)
    boat(p)
    p.save(assets / "shore" / "boat")
