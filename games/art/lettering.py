"""Big bevelled letters for the games' titles."""

from pixels import CLEAR, Picture, dither, grids, paint, shade

LETTERS = dict(zip("CLIFSHORDEAVN", grids("""
    .##### ##.... #### ###### .##### ##..## .####. #####. #####. ###### .####. ##...## ##...##
    ###### ##.... .##. ###### ###### ##..## ###### ###### ###### ###### ###### ##...## ###..##
    ##.... ##.... .##. ##.... ##.... ##..## ##..## ##..## ##..## ##.... ##..## ##...## ####.##
    ##.... ##.... .##. #####. #####. ###### ##..## ##..## ##..## #####. ##..## ###.### #######
    ##.... ##.... .##. #####. .##### ###### ##..## #####. ##..## #####. ###### .##.##. ##.####
    ##.... ##.... .##. ##.... ....## ##..## ##..## #####. ##..## ##.... ###### .#####. ##..###
    ###### ###### .##. ##.... ###### ##..## ###### ##..## ###### ###### ##..## ..###.. ##...##
    .##### ###### #### ##.... #####. ##..## .####. ##..## #####. ###### ##..## ..###.. ##...##
""")))


def title(word, scale, ramp, side):
    """`ramp` colours the face from its top down, and `side` is the colour of the letters' thickness."""
    small = Picture(sum(LETTERS[letter].width + 1 for letter in word) - 1, 8)
    left = 0
    for letter in word:
        small.stamp(LETTERS[letter], left)
        left += LETTERS[letter].width + 1

    def inked(x, y):
        return small[x // scale, y // scale] != CLEAR

    def face(x, y):
        corner = not (inked(x - 1, y) and inked(x + 1, y)) and not (inked(x, y - 1) and inked(x, y + 1))
        if not inked(x, y) or corner:
            return CLEAR
        if not inked(x, y - 1):
            return ramp[0]
        return shade(ramp[1:], y / (8 * scale) * (len(ramp) - 1) + (dither(x, y) - 0.5) * 0.4)

    letters = paint(small.width * scale, 8 * scale, face)
    picture = Picture(letters.width + 2, letters.height + 5)
    for depth in (3, 2, 1):
        picture.stamp(letters.recolored(ramp, side * len(ramp)), 1, 1 + depth)
    return picture.stamp(letters, 1, 1).outlined("k")
