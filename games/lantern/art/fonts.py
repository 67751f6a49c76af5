"""Cuts Debian's fonts down to the characters that the game shows. Run it again after a catalog changes.

It needs fonts-noto-core and fonts-sawarabi-mincho. A subset is a modified font, and "Sawarabi Mincho" is a reserved name, so
each gets a name of its own.
"""

import re
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

SHARE = Path("/usr/share")
LATIN = "".join(map(chr, (*range(0x20, 0x7f), *range(0xa0, 0x100))))

# The name of the subset, its source, and the package that has that.
FONTS = {
    "latin": ("noto/NotoSerif-Regular.ttf", "fonts-noto-core"),
    "arabic": ("noto/NotoNaskhArabic-Regular.ttf", "fonts-noto-core"),
    "japanese": ("sawarabi-mincho/sawarabi-mincho-medium.ttf", "fonts-sawarabi-mincho"),
}


def licence(package):
    """The text of the Open Font License in a package's copyright file."""
    text = (SHARE / "doc" / package / "copyright").read_text()
    return re.sub(r"(?m)^ (\. *$)?", "", re.search(r"\n\nLicense: OFL-1.1\n((?: .*\n)+)", text)[1])


def make(assets):
    catalogs = "".join(file.read_text() for file in (assets / "locale").glob("*.po"))
    characters = set(LATIN + catalogs + "日本語العربية")
    for name, (source, package) in FONTS.items():
        font = TTFont(SHARE / "fonts" / "truetype" / source, recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 1, 2, 4, 6, 13, 14], drop_tables=["FFTM", "DSIG", "PfEd"]))
        cutter.populate(text="".join(characters))
        cutter.subset(font)
        for record in font["name"].names:
            if record.nameID in (1, 4, 6):
                record.string = f"Lantern{name.title()}"
        font.save(assets / "fonts" / f"{name}.ttf")
        notice = (f"{name}.ttf is a subset of {Path(source).name}.\n{font['name'].getDebugName(0)}\n"
                  "This Font Software is licensed under the SIL Open Font License, Version 1.1.\n\n")
        (assets / "fonts" / f"{name}-LICENSE.txt").write_text(notice + licence(package))
