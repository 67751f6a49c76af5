"""Two portraits. Run `games/art/make.py ../examples/sequences`."""

from pixels import grid

WARDEN = """
KKKKKKKKKKKKKKKKKKKK
KKKyKKKKKKKKKKKKyKKK
KKKyyKKKKKKKKKKyyKKK
KKKOyKhiiiihhKKyOKKK
KKKKOhiiwiihhhgOKKKK
KKKKhiiwiiihhhggKKKK
KKKKhiiiiiihhhggKKKK
KKKKhhhhhhhhggggKKKK
KKKKhkkkkkkkkkkgKKKK
KKKKhkRyRkkRyRkgKKKK
KKKKhkkRkkkkRkkgKKKK
KKKKhiiihkkhhhggKKKK
KKKKhiiihkkhhhggKKKK
KKKKKhiihkkhhggKKKKK
KKKKKKhhhkkgggKKKKKK
KKKrrrGGGGGGGGrrrKKK
KrRRRrrgGGGGgrrRRRrK
rRRRRRrrgyygrrRRRRrr
rRRRRRRrryOrrRRRRrrr
rRRRRRRRrrrrRRRRrrrr
"""

PILOT = """
mmmmmmmmmmmmmmmmmmmm
mmmmmmm222222mmmmmmm
mmmmm2233333222mmmmm
mmmm233333333222mmmm
mmmm1ipp111ipp11mmmm
mmm21poo111poo112mmm
mmm22222s22222222mmm
mmm222sssss2sS222mmm
mmm22ssssssssSS22mmm
mmm22skwsssskwS22mmm
mmm22skksssskkS22mmm
mmm22sssssSssSS22mmm
mmm22PssssssssP22mmm
mmmm22sssrrssS22mmmm
mmmm222ssssSS222mmmm
mmmmm2yyySSyyO2mmmmm
mmmccOyyyyyyyOOccmmm
mmcddcOOyyOOOccccbmm
mcdddcccyyOccccccbbm
mcdddcccyyOccccccbbm
"""


def make(assets):
    grid(WARDEN).save(assets / "warden.png")
    grid(PILOT).save(assets / "pilot.png")
