"""Mina, her grandfather and the star: in the rooms, and as portraits."""

import math

from paint import Picture, box, oval, path, polygon

COAT, SKIN, HAIR, INK = ("#ffd54f", "#eda22a"), ("#fbd0ac", "#efb08c"), ("#6b3a2c", "#43231f"), "#2c1b2b"
BEARD, JERSEY, SCARF = ("#ffffff", "#cfd2e2"), ("#41689c", "#2c4673"), ("#e0564a", "#b5373c")


def eye(p, x, y, size=1):
    p.fill(oval(x, y, 5.2 * size, 7.2 * size), INK)
    p.fill(oval(x + 1.6 * size, y - 2.8 * size, 1.9 * size), "#ffffff")


def mina_head(p, mood):
    """Around the middle of her face, looking to the right."""
    p.fill(path("M-74 6 C-80 -50 -52 -82 -30 -84 C30 -92 70 -56 70 0 C70 46 40 68 0 68 C-44 68 -70 46 -74 6Z"), COAT, 18, 8)
    p.fill(oval(8, 2, 56, 58), "#a8621f", 4)
    with p.inside(oval(8, 2, 56, 58)):
        p.fill(oval(4, 6, 52, 58), HAIR, 6)
        p.fill(oval(13, 10, 45, 46), SKIN, 14, 4)
        p.fill(path("M-46 20 C-52 -50 0 -70 40 -56 Q70 -40 66 0 Q46 -10 34 -32 Q26 -16 4 -12 L10 -28 Q-8 -10 -28 -6 "
                    "Q-28 14 -34 30Z"), HAIR, 7, 4)
    p.fill(oval(8, 2, 58, 60), ("#ffe27d", "#f5b73a"), 4, 3, line=7)
    for x in (-8, 42):
        p.fill(oval(x, 27, 9, 6), "#ee7a6c", soft=5, alpha=0.6)
    if mood == "glad":
        p.line("M-6 13 Q1 4 8 13 M28 13 Q35 4 42 13", INK, 3)
        p.fill(path("M7 31 Q19 34 30 30 Q28 44 18 44 Q9 43 7 31Z"), "#8e3340")
    else:
        eye(p, 1, 11)
        eye(p, 35, 11)
        p.line("M12 38 Q18 33 25 38" if mood == "worried" else "M11 35 Q19 40 26 34", "#9a4444", 2.4)
    p.line("M-7 0 Q0 -1 6 -5 M30 -5 Q36 -1 43 0" if mood == "worried" else "M-6 -2 Q0 -5 7 -2 M29 -2 Q36 -5 42 -2", HAIR[1], 2.2)
    p.line("M20 21 Q24 25 19 27", "#d98c6e", 2.2)
    for step in range(4):
        p.fill(oval(-32 + step * 2, 52 + step * 14, 10 - step, 10), HAIR[0], 5, 3)
    p.fill(box(-33, 99, 15, 7), SCARF, 2)


def mina_coat(p):
    p.fill(path("M-34 -218 Q0 -232 34 -218 C50 -180 62 -130 68 -88 Q0 -68 -70 -88 C-62 -130 -52 -180 -34 -218Z"), COAT, 22, 6)
    p.line("M18 -212 Q28 -150 30 -82", "#cf8420", 2.5)
    for y in (-184, -154, -124):
        p.fill(oval(37 + (y + 184) * 0.1, y, 4.5), "#7a4326", 3, 2)
    p.fill(box(-44, -132, 38, 30, 8), "#f0ad30", 3, 3)


def mina(p, phase):
    """Her feet are at the origin. `phase` is the angle of her stride, or None when she stands."""
    swing = 0 if phase is None else math.sin(phase)
    for side, boot in ((-1, "#a23238"), (1, SCARF)):
        lift = 0 if phase is None else max(0, math.cos(phase) * side) * 11
        with p.at(side * (4 if phase is not None else -15), -100 - lift, angle=-swing * side * 0.45):
            p.fill(box(-10, 0, 20, 70, 8), "#3a3f63", 7)
            p.fill(path("M-14 50 L14 50 L14 78 Q34 80 34 98 L-15 98Z"), boot, 7, 3)
            p.fill(box(-16, 94, 52, 7), INK, 2)
    with p.at(0, abs(swing) * 6):
        p.line("M22 -200 Q48 -178 78 -186", "#dd9526", 27, bevel=9)
        p.fill(oval(97, -189, 12), SKIN, 6, 3)
        mina_coat(p)
        with p.at(-22, -200, angle=0.2 + swing * 0.4):
            p.fill(oval(0, 76, 11), SKIN, 6, 3)
            p.fill(box(-15, -10, 30, 80, 14), COAT, 10, 5)
        with p.at(2, -272, 0.95):
            mina_head(p, "calm")


def keeper_head(p, mood):
    p.fill(oval(-46, 8, 11, 15), SKIN, 6)
    p.fill(oval(0, 0, 50, 54), ("#f2bf9c", "#e29c7c"), 16, 6)
    p.fill(path("M-48 -6 Q-40 24 -18 22 L36 22 Q48 16 50 0 C66 44 50 74 34 86 Q28 102 12 108 Q-6 104 -14 90 "
                "C-46 78 -58 36 -48 -6Z"), BEARD, 14, 7)
    p.line("M-26 52 Q-22 70 -10 80 M8 62 Q8 82 13 94 M38 50 Q36 68 28 78", "#b6bad0", 2)
    p.line("M2 47 Q12 43 22 47", "#7d4450", 3.5)
    p.fill(path("M12 22 C-6 16 -22 30 -28 44 Q-4 48 12 34 Q28 48 50 42 C44 28 30 16 12 22Z"), BEARD, 6, 4)
    if mood == "sorry":
        p.line("M-17 1 Q-10 7 -3 2 M24 2 Q31 7 38 1", INK, 2.8)
        p.line("M-24 -8 Q-12 -9 -2 -18 M22 -18 Q32 -9 44 -8", BEARD[0], 9, bevel=4, shadow=3)
    else:
        eye(p, -9, 1, 0.72)
        eye(p, 30, 1, 0.72)
        p.line("M-24 -14 Q-12 -17 0 -10 M21 -10 Q32 -17 44 -14", BEARD[0], 9, bevel=4, shadow=3)
    p.fill(oval(13, 14, 13, 12), ("#f0a888", "#dd7f6c"), 8, 3)
    p.fill(path("M-52 -30 C-74 -62 -30 -84 10 -82 C50 -82 70 -62 50 -32Z"), JERSEY, 12, 4)
    p.fill(box(-52, -43, 104, 16, 6), "#1f2c4d", 4, 3)
    p.fill(path("M-26 -30 Q20 -42 68 -26 Q30 -16 -26 -30Z"), "#171c33", 4, 4)
    p.fill(oval(16, -56, 8), "#f0bd55", 4, 2)


def keeper_chest(p):
    p.fill(path("M-84 190 C-96 110 -70 56 -20 50 L30 50 C76 60 92 120 84 190Z"), JERSEY, 24, 8, rough=0.6)
    for y in (130, 156):
        p.line("M" + " ".join(f"{x * 12 - 72} {y + x % 2 * 9}" for x in range(13)), "#b9c8e2", 3)


def keeper(p):
    p.fill(box(-135, -350, 190, 290, 70), ("#5d8a6a", "#3a614f"), 26, rough=0.6)
    for x in (-118, 56):
        p.fill(box(x, -50, 22, 50, 6), "#5a3828", 6)
    p.fill(box(-135, -125, 235, 86, 24), "#426d56", 14, 6, rough=0.6)
    with p.at(-20, -305, 0.98):
        keeper_chest(p)
    p.fill(box(150, -92, 64, 16, 6), "#96623c", 5, wood=1)
    p.line("M162 -78 L154 -4 M202 -78 L210 -4", "#74482e", 11, bevel=4)
    p.fill(box(176, -168, 40, 76, 19), BEARD, 10)
    p.fill(box(110, -130, 96, 38, 17), BEARD, 10, 4)
    p.line("M160 -128 L168 -95 M176 -130 L186 -96 M180 -146 L212 -138", "#b6bad0", 2)
    blanket = path("M-70 -150 C0 -172 90 -156 146 -134 Q150 -80 134 -44 Q40 -22 -60 -50Z")
    p.fill(blanket, ("#c98552", "#96523c"), 18, 8, rough=0.6)
    with p.inside(blanket):
        p.line(" ".join(f"M{x} -170 Q{x + 16} -110 {x + 6} -20" for x in range(-30, 150, 36)), "#f3d9a4", 6, alpha=0.45)
        p.line("M-70 -120 Q40 -134 150 -104 M-70 -80 Q40 -84 150 -68", "#5e2f34", 8, alpha=0.4)
    p.line("M-70 -215 Q-76 -160 -6 -166", JERSEY[0], 40, bevel=12, shadow=7)
    p.fill(oval(22, -167, 20, 16), SKIN, 8, 4)
    p.fill(box(-150, -160, 120, 112, 34), ("#679673", "#3a614f"), 20, 8, rough=0.6)
    with p.at(-14, -308, 0.98):
        keeper_head(p, "stern")


def star(p, mood):
    corners = [(math.sin(at * math.pi / 5), -math.cos(at * math.pi / 5), 36 if at % 2 else 60) for at in range(10)]
    body = polygon([(x * reach, y * reach) for x, y, reach in corners])
    p.fill(body, ("#fff0b0", "#ffc861"), line=22)
    p.fill(body, ("#fffbe6", "#ffe9a6"), soft=8)
    p.glow(0, 0, 60, "#ffffff", 0.8)
    for x in (-27, 27):
        p.fill(oval(x, 13, 8, 5), "#ff9a7a", soft=4, alpha=0.7)
    if mood == "glad":
        p.line("M-23 1 Q-16 -8 -9 1 M9 1 Q16 -8 23 1", "#6b3a2c", 3)
        p.fill(path("M-8 12 L8 12 Q7 23 0 23 Q-7 23 -8 12Z"), "#b8503e")
    else:
        eye(p, -16, 0)
        eye(p, 16, 0)
        p.line("M-6 19 Q0 14 6 19 M-24 -11 L-12 -16 M12 -16 L24 -11", "#b0683a", 2.4)


def portrait(who, mood):
    p = Picture(240, 240)
    with p.inside(oval(120, 120, 114)):
        p.fill(box(0, 0, 240, 240), {"mina": ("#2f6a7c", "#1b3352"), "keeper": ("#96553f", "#4a2a3a"),
                                     "star": ("#3d3a85", "#1a1b45")}[who], rough=0.5)
        if who == "mina":
            with p.at(116, 430, 1.15):
                mina_coat(p)
            with p.at(116, 116, 1.15):
                mina_head(p, mood)
        elif who == "keeper":
            with p.at(114, 108, 1.1):
                keeper_chest(p)
                keeper_head(p, mood)
        else:
            p.glow(120, 124, 150, "#ffc861", 0.5)
            with p.at(120, 126, 1.3, -0.1):
                star(p, mood)
    p.fill(oval(120, 120, 114), ("#f3d08a", "#b07d3c"), 4, line=7)
    return p


def make(assets):
    p = Picture(240 * 7, 380 * 2)
    for frame in range(13):
        with p.at(frame % 7 * 240 + 120, frame // 7 * 380 + 370):
            mina(p, (frame - 1) * math.tau / 12 if frame else None)
    p.save(assets / "figures" / "mina", normals=True)

    p = Picture(460, 400)
    with p.at(230, 398):
        keeper(p)
    p.save(assets / "figures" / "keeper", normals=True)

    p = Picture(160, 160)
    with p.at(80, 84):
        star(p, "afraid")
    p.save(assets / "figures" / "star")

    for who, moods in {"mina": ("calm", "worried", "glad"), "keeper": ("stern", "sorry"), "star": ("afraid", "glad")}.items():
        for mood in moods:
            portrait(who, mood).save(assets / "portraits" / f"{who}_{mood}")
