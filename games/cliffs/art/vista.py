"""The view from the summit, at dusk for the title and by night for the ending."""

import math

from lettering import title
from pixels import CLEAR, Picture, dither, oval, paint, scatter, shade
from props import BOULDER, FLOWERS, pine
from terrain import OVERHANG, ROCK

WIDTH, HEIGHT, HORIZON, SUN = 320, 180, 128, 226


def sky(ramp):
    def color(x, y):
        glow = max(0, 1 - math.hypot((x - SUN) / 2.6, y - HORIZON) / 70)
        return shade(ramp, (y / HORIZON) ** 1.25 * (len(ramp) - 1.3) + glow * 1.1 + (dither(x, y) - 0.5) * 0.45)

    return paint(WIDTH, HORIZON, color)


def cloud(width, colors):
    """A heap of puffs on a flat base, lit from below."""
    heap = Picture(width, 14)
    for left in range(0, width - 14, 7):
        tall = 6 + int(math.sin((left + 4) / (width - 8) * math.pi) * (8 + 10 * scatter(left, width)))
        heap.stamp(oval(18, tall, colors[0]), left, 14 - tall // 2)
    return paint(width, 14, lambda x, y: colors[1] if heap[x, y] != CLEAR and y > 11 - x // 9 % 2 else heap[x, y])


def sea(ramp, glitter):
    def color(x, y):
        length = 4 + y // 4
        wave = scatter((x + int(scatter(y) * 40)) // length, y)
        if y % 2 == 0 and abs(x - SUN) < (10 + y * 0.6) * wave * 1.3:
            return shade(glitter, y / 22 + abs(x - SUN) / 24)
        return shade(ramp, y / 16 + 0.6 - (wave > 0.86 and y % 2 == 0) + (dither(x, y) - 0.5) * 0.4)

    return paint(WIDTH, HEIGHT - HORIZON, color)


def islet(width, height, color):
    def crest(x):
        return height * min(1, 2.2 * math.sin(x / width * math.pi)) * (0.75 + 0.25 * scatter(x // 7, width))

    return paint(width, height, lambda x, y: color if height - y < crest(x) else CLEAR)


def headland():
    def color(x, y):
        below = y - 116 + max(0, 70 - x) ** 2 // 500
        inside = 122 - below * 0.42 + 3 * scatter(below // 6) + max(0, below - 40) * 0.7 - x
        if below < 0 or inside < 0 or below + inside < 3:
            return CLEAR
        turf = 6 + OVERHANG[x % 16]
        if below <= turf:
            return "e" if below == 0 else "a" if below == turf else "d" if below < 4 else "c"
        return shade("kK1234", int(ROCK.tiled(x, y)) + 1 - (inside + dither(x, y) * 14) // 22 - (below < turf + 4))

    picture = paint(WIDTH, HEIGHT, color).stamp(FLOWERS[0].cut(0, 0, 16, 9), 76, 111)
    for left, top in ((10, 70), (-8, 70), (30, 76)):
        picture.stamp(pine(), left, top)
    return picture.stamp(BOULDER, 56, 105)


def view(sky_ramp, sea_ramp, glitter, cloud_colors, stars):
    picture = Picture(WIDTH, HEIGHT).stamp(sky(sky_ramp))
    for star in range(stars):
        x, y = int(scatter(star, 1) * WIDTH), int(scatter(star, 2) ** 1.5 * min(stars, 100))
        picture[x, y] = shade("ghiw", scatter(star, 3) * 4)
    picture.stamp(oval(30, 30, glitter[1]), SUN - 15, HORIZON - 20).stamp(oval(26, 26, glitter[0]), SUN - 13, HORIZON - 18)
    for left, top, width in ((250, 84, 80), (140, 98, 60), (-10, 52, 72)):
        picture.stamp(cloud(width, cloud_colors), left, top)
    picture.stamp(islet(70, 12, sea_ramp[1]), 268, HORIZON - 12).stamp(islet(36, 7, sea_ramp[1]), 140, HORIZON - 7)
    return picture.stamp(sea(sea_ramp, glitter), 0, HORIZON)


def make(assets):
    view("KvVPs5", "VvmK", "wyOP", "VP", 30).stamp(headland()).save(assets / "dusk.png")
    view("kKmn", "nmKk", "wpon", "Gg", 170).stamp(headland().recolored("edcb4321", "cbaagGKK")).save(assets / "night.png")
    title("CLIFFS", 4, "w5yO", "r").save(assets / "logo.png")
