"""Cuts painted layers into tiles, and writes them as a Tiled map with its tileset."""

from pixels import Picture

CELL = 16
COLUMNS = 24
FRAME_MILLISECONDS = 160
ABOVE_SPRITES = 10
XML = '<?xml version="1.0" encoding="UTF-8"?>'


class Tileset:
    def __init__(self):
        self.pictures, self.notes, self.gids = [], [], {}

    def gid(self, frames, solid):
        """The number of the tile with these frames, which is added if it is new."""
        if all(frame.text() == frames[0].text() for frame in frames):
            frames = frames[:1]
        if frames[0].is_empty() and len(frames) == 1 and not solid:
            return 0
        key = solid, tuple(frame.text() for frame in frames)
        if key not in self.gids:
            first = len(self.pictures)
            self.gids[key] = first + 1
            self.pictures += frames
            note = '<properties><property name="solid" type="bool" value="true"/></properties>' if solid else ""
            if len(frames) > 1:
                steps = (f'<frame tileid="{tile}" duration="{FRAME_MILLISECONDS}"/>'
                         for tile in range(first, len(self.pictures)))
                note += f"<animation>{''.join(steps)}</animation>"
            if note:
                self.notes.append(f' <tile id="{first}">{note}</tile>')
        return self.gids[key]

    def save(self, folder):
        rows = -(-len(self.pictures) // COLUMNS)
        sheet = Picture(COLUMNS * CELL, rows * CELL)
        for number, picture in enumerate(self.pictures):
            sheet.stamp(picture, number % COLUMNS * CELL, number // COLUMNS * CELL)
        sheet.save(folder / "tiles.png")
        lines = [XML,
                 f'<tileset version="1.10" name="tiles" tilewidth="{CELL}" tileheight="{CELL}" '
                 f'tilecount="{rows * COLUMNS}" columns="{COLUMNS}">',
                 f' <image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>',
                 *self.notes, "</tileset>\n"]
        (folder / "tiles.tsx").write_text("\n".join(lines))


def point(kind, x, y, name=""):
    return f'name="{name}" ' * bool(name) + f'type="{kind}" x="{x * CELL + CELL // 2}" y="{y * CELL + CELL // 2}"><point/></object>'


def strip(kind, x, y, cells):
    return f'type="{kind}" x="{x * CELL}" y="{y * CELL}" width="{cells * CELL}" height="{CELL}"/>'


def save_map(path, layers, blocking_layer, marks):
    """`layers` maps names to frames, from the bottom up, and the last is drawn over sprites.
    `blocking_layer(x, y)` names the layer whose tile is solid in a cell, if any is."""
    tileset = Tileset()
    first = next(iter(layers.values()))[0]
    width, height = first.width // CELL, first.height // CELL
    lines = [XML,
             f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" '
             f'tilewidth="{CELL}" tileheight="{CELL}" infinite="0" nextlayerid="{len(layers) + 2}" '
             f'nextobjectid="{len(marks) + 1}">',
             ' <tileset firstgid="1" source="tiles.tsx"/>']
    for number, (name, frames) in enumerate(layers.items(), 1):
        def gid(x, y):
            tiles = [frame.cut(x * CELL, y * CELL, CELL, CELL) for frame in frames]
            return str(tileset.gid(tiles, blocking_layer(x, y) == name))

        lines.append(f' <layer id="{number}" name="{name}" width="{width}" height="{height}">')
        if number == len(layers):
            lines.append(f'  <properties><property name="layer" type="int" value="{ABOVE_SPRITES}"/></properties>')
        rows = (",".join(gid(x, y) for x in range(width)) for y in range(height))
        lines += ['  <data encoding="csv">', ",\n".join(rows), "</data>", " </layer>"]
    lines.append(f' <objectgroup id="{len(layers) + 1}" name="Marks">')
    lines += [f'  <object id="{number}" {mark}' for number, mark in enumerate(marks, 1)]
    lines += [" </objectgroup>", "</map>\n"]
    tileset.save(path.parent)
    path.write_text("\n".join(lines))
