"""A flickering lantern and a frame. Run `games/art/make.py ../examples/drawing`."""

from pixels import grid, grids

LANTERN = """
..ggg.. ..ggg.. ..ggg..
.g...g. .g...g. .g...g.
.hhhhh. .hhhhh. .hhhhh.
hggggGG hggggGG hggggGG
.g1y1G. .gy11G. .g11yG.
.gOyOG. .gyyOG. .gOyyG.
.gywyG. .gywyG. .gywyG.
.gOwOG. .gOwOG. .gOwOG.
hggggGG hggggGG hggggGG
"""

FRAME = """
y4444444y
433333334
43KKKKK34
43KKKKK34
43KKKKK34
433333334
y4444444y
"""


def make(assets):
    grid(FRAME).save(assets / "frame.png")
    frames = grids(LANTERN)
    strip = frames[0].cut(0, 0, frames[0].width * len(frames), frames[0].height)
    for index, frame in enumerate(frames):
        strip.stamp(frame, index * frame.width)
    strip.save(assets / "lantern.png")
