#!/usr/bin/env python3
"""Makes a game's assets from the sources in its art folder. Music needs sox.

    games/art/make.py cliffs            everything
    games/art/make.py cliffs island     what games/cliffs/art/island.py makes
"""

import importlib
import sys
from pathlib import Path

if len(sys.argv) < 2:
    sys.exit(__doc__)

game = Path(__file__).resolve().parent.parent / sys.argv[1]
sys.dont_write_bytecode = True
sys.path.append(str(game / "art"))
for name in sys.argv[2:] or sorted(source.stem for source in (game / "art").glob("*.py")):
    source = importlib.import_module(name)
    if hasattr(source, "make"):
        source.make(game / "assets")
