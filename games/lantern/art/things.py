"""What Mina can carry, and small pictures for effects and menus."""

import numpy as np
from PIL import Image

from figures import SCARF, star
from paint import Picture, box, oval, path

BRASS, IRON = ("#f5d082", "#b98236"), ("#5a6078", "#34384d")


def flame(p):
    p.fill(path("M0 -26 C6 -12 16 -4 14 8 C12 24 -12 24 -14 8 C-15 -4 -3 -10 0 -26Z"), ("#ffd75e", "#ff8f33"))
    p.fill(path("M0 -6 C10 6 8 17 0 17 C-8 17 -9 6 0 -6Z"), "#fffbe6", soft=2)


def lantern(p, holds=None):
    p.line("M-19 -36 C-28 -68 28 -68 19 -36", BRASS, 5, bevel=3)
    glass = path("M-22 -26 L22 -26 Q38 8 24 42 L-24 42 Q-38 8 -22 -26Z")
    p.fill(glass, {None: ("#7f9db8", "#44597c"), flame: ("#ffe9a6", "#f5a843"), star: ("#6f7fd8", "#3d3a85")}[holds], 10)
    if holds is star:
        with p.at(0, 10, 0.36):
            star(p, "glad")
    elif holds:
        with p.at(0, 14, 0.9):
            flame(p)
    p.line("M-17 -14 Q-24 4 -20 20", "#ffffff", 3, alpha=0.5)
    p.fill(glass, BRASS, 2, line=4)
    p.fill(path("M-28 -24 Q-22 -40 -8 -42 L-8 -48 8 -48 8 -42 Q22 -40 28 -24Z"), BRASS, 6, 3)
    p.fill(box(-30, 40, 60, 16, 6), BRASS, 6, 3)


def matches(p):
    with p.at(0, 10, angle=-0.25):
        for x in (-16, 0, 16):
            p.line(f"M{x} 0 L{x * 1.4} -48", "#f0d6a0", 6, bevel=3)
            p.fill(oval(x * 1.4, -50, 6, 8), SCARF, 4)
        p.fill(box(-34, -22, 68, 66, 5), ("#4f86b8", "#2f5688"), 5, 4)
        p.fill(oval(0, 11, 23), "#f8ecd0", 2)
        with p.at(0, 13, 0.7):
            flame(p)


def key(p):
    with p.at(0, 0, angle=-0.6):
        p.line("M0 -16 L0 56 M0 52 L20 52 M0 36 L16 36", BRASS, 10, bevel=5)
        p.fill(oval(0, -38, 19), BRASS, 5, 2, line=10)
        p.fill(box(-10, -14, 20, 8), BRASS, 3, 2)


def oil(p):
    p.line("M-26 -6 C-66 -18 -62 38 -30 34", BRASS, 7, bevel=4)
    p.fill(path("M22 34 L52 -38 60 -35 38 46Z"), BRASS, 4)
    p.fill(path("M-16 -26 L16 -26 Q36 0 40 54 L-40 54 Q-36 0 -16 -26Z"), ("#62b0a0", "#2f6f70"), 14, 3)
    p.fill(box(-18, -38, 36, 14, 6), BRASS, 4, 2)
    p.fill(path("M0 2 C18 24 12 38 0 38 C-12 38 -18 24 0 2Z"), "#ffd75e", 3, 2)


def scarf(p):
    p.fill(path("M-6 -20 L22 -20 40 46 12 52Z"), SCARF[1], 7)
    p.fill(oval(0, -30, 36, 17), SCARF, 8, 4, line=22)
    p.fill(path("M-26 -18 L4 -14 -4 50 -34 46Z"), SCARF, 7, 4)
    p.line("M-29 22 L-3 25 M-30 34 L-4 37 M11 32 L33 27", "#f8ecd0", 4)
    p.line("M-31 48 L-33 58 M-23 49 L-24 59 M-15 50 L-16 60 M-7 51 L-8 61", SCARF[0], 4)


def wick(p):
    for step in range(7):
        with p.at(step * 11 - 33, 39 - step * 13, angle=-0.1):
            p.fill(oval(0, 0, 21, 11), ("#f3d9a4", "#c9a05e") if step % 3 == 1 else ("#c2453c", "#7d2730"), 7, 3)
    p.fill(path("M34 6 C50 26 46 40 34 40 C22 40 18 26 34 6Z"), "#ffd75e", 4)


def make(assets):
    for name, draw in {"lantern": lantern, "lit_lantern": lambda p: lantern(p, flame), "star": lambda p: lantern(p, star),
                       "matches": matches, "key": key, "oil": oil, "scarf": scarf, "wick": wick}.items():
        p = Picture(128, 128)
        with p.at(64, 66):
            draw(p)
        p.save(assets / "items" / name)
    Image.open(assets / "items" / "lit_lantern.webp").save(assets / "icon.png")

    p = Picture(96, 128)
    with p.at(48, 74, 2.6):
        flame(p)
    p.save(assets / "effects" / "flame")

    p = Picture(96, 96)
    p.line("M59 6 L37 90", "#dbe8ff", 2.5, alpha=0.55)
    p.save(assets / "effects" / "rain")

    p = Picture(48, 48)
    p.glow(24, 24, 24, "#1a1430", 0.7)
    p.fill(oval(24, 24, 13), "#fff3d0", line=2.5)
    p.fill(oval(24, 24, 6), "#fff3d0")
    p.save(assets / "effects" / "marker")

    y, x = np.mgrid[-1:1:256j, -1:1:256j]
    along = (x + 1) / 2
    for name, alpha in {"glow": (1 - np.hypot(x, y)).clip(0) ** 2.5,
                        "beam": (1 - (y / (0.08 + 0.92 * along)) ** 2).clip(0) ** 2 * (1 - along) ** 1.2}.items():
        white = np.full_like(alpha, 255)
        Image.fromarray(np.dstack((white, white, white, alpha * 255)).astype(np.uint8)).save(assets / "effects" / f"{name}.png")
