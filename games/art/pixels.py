"""Pictures in the games' shared palette, and the PNG and Aseprite files that hold them."""

import json
import struct
import zlib

CLEAR = "."

# One letter a colour, as RRGGBB or RRGGBBAA. Each line is a ramp from dark to light.
PALETTE = {
    "k": "1f1a2e", "K": "3a2f4f", "v": "62457c", "V": "a0609a", "P": "f291a8",
    "1": "573e52", "2": "84585a", "3": "b07f68", "4": "d6a97f", "5": "f2dba6",
    "a": "1d4549", "b": "2c6b50", "c": "479450", "d": "6fb556", "e": "a8d666",
    "m": "27457f", "n": "3274b5", "o": "4fa6d6", "p": "a3e0ea",
    "G": "41435f", "g": "62668a", "h": "9095b0", "i": "c6cad8", "w": "fff8ea",
    "r": "9c2f4a", "R": "e04e4a", "O": "f28e3c", "y": "ffd659",
    "S": "e39a7b", "s": "ffcfa8",
    ";": "1f1a4e24", ":": "1f1a4e48", "%": "1f1a3e80",  # shadows
    "'": "ffb04016", "*": "ffb0402c", "!": "ffb04048",  # lamplight
    CLEAR: "00000000",
}


class Picture:
    """A grid of palette letters. Reading outside it gives CLEAR, and writing there does nothing."""

    def __init__(self, width, height, color=CLEAR):
        self.width, self.height = width, height
        self.rows = [[color] * width for _ in range(height)]

    def __getitem__(self, at):
        x, y = at
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def __setitem__(self, at, color):
        x, y = at
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = color

    def points(self):
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def text(self):
        return "\n".join("".join(row) for row in self.rows)

    def is_empty(self):
        return all(color == CLEAR for row in self.rows for color in row)

    def tiled(self, x, y):
        """The colour at a point of this picture repeated without end."""
        return self.rows[y % self.height][x % self.width]

    def stamp(self, other, left=0, top=0):
        for x, y in other.points():
            if other.rows[y][x] != CLEAR:
                self[left + x, top + y] = other.rows[y][x]
        return self

    def cut(self, left, top, width, height):
        return paint(width, height, lambda x, y: self[left + x, top + y])

    def mirrored(self):
        return paint(self.width, self.height, lambda x, y: self[self.width - 1 - x, y])

    def recolored(self, old, new):
        swaps = dict(zip(old, new))
        return paint(self.width, self.height, lambda x, y: swaps.get(self[x, y], self[x, y]))

    def outlined(self, color):
        def edge(x, y):
            beside = (self[x - 1, y], self[x + 1, y], self[x, y - 1], self[x, y + 1])
            return color if any(other != CLEAR for other in beside) else CLEAR

        return paint(self.width, self.height, edge).stamp(self)

    def save(self, path, palette=PALETTE):
        """Writes an indexed PNG."""

        def chunk(kind, body):
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

        index = {letter: number for number, letter in enumerate(palette)}
        colors = [bytes.fromhex(color.ljust(8, "f")) for color in palette.values()]
        lines = b"".join(bytes([0] + [index[letter] for letter in row]) for row in self.rows)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0))
            + chunk(b"PLTE", b"".join(color[:3] for color in colors))
            + chunk(b"tRNS", bytes(color[3] for color in colors))
            + chunk(b"IDAT", zlib.compress(lines, 9))
            + chunk(b"IEND", b"")
        )


def paint(width, height, color_at):
    picture = Picture(width, height)
    picture.rows = [[color_at(x, y) for x in range(width)] for y in range(height)]
    return picture


def grids(text):
    """The pictures that stand side by side in a block of text, with spaces between them."""
    lines = [line.split() for line in text.strip().splitlines()]
    pictures = []
    for rows in zip(*lines, strict=True):
        if len({len(row) for row in rows}) != 1:
            raise ValueError("rows differ in length:\n" + "\n".join(rows))
        pictures.append(paint(len(rows[0]), len(rows), lambda x, y: rows[y][x]))
    return pictures


def grid(text):
    (picture,) = grids(text)
    return picture


def oval(width, height, color):
    def inside(x, y):
        return ((2 * x + 1) / width - 1) ** 2 + ((2 * y + 1) / height - 1) ** 2 <= 1

    return paint(width, height, lambda x, y: color if inside(x, y) else CLEAR)


def scatter(*numbers):
    """A number from 0 to 1 that looks random, and is always the same for the same arguments."""
    mixed = zlib.crc32(repr(numbers).encode()) * 0x9E3779B1 % 2**32
    return (mixed ^ mixed >> 15) * 0x85EBCA6B % 2**32 / 2**32


def dither(x, y):
    """An ordered threshold from 0 to 1."""
    return ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))[y % 4][x % 4] / 16 + 1 / 32


def shade(ramp, amount):
    """The letter of `ramp` at index `amount`, held within its ends."""
    return ramp[max(0, min(len(ramp) - 1, int(amount)))]


def save_sheet(path, clips):
    """Writes PATH.png and PATH.json as Aseprite exports them. `clips` maps a tag to (milliseconds, frames).

    Gives the picture of the whole sheet.
    """
    first = next(iter(clips.values()))[1][0]
    width, height = first.width, first.height
    sheet = Picture(width * max(len(frames) for _, frames in clips.values()), height * len(clips))
    entries, tags = [], []
    for row, (name, (duration, frames)) in enumerate(clips.items()):
        tags.append({"name": name, "from": len(entries), "to": len(entries) + len(frames) - 1, "direction": "forward"})
        for column, frame in enumerate(frames):
            sheet.stamp(frame, column * width, row * height)
            entries.append({
                "filename": f"{name} {column}",
                "frame": {"x": column * width, "y": row * height, "w": width, "h": height},
                "rotated": False,
                "trimmed": False,
                "spriteSourceSize": {"x": 0, "y": 0, "w": width, "h": height},
                "sourceSize": {"w": width, "h": height},
                "duration": duration,
            })
    meta = {"image": path.name + ".png", "format": "I8", "size": {"w": sheet.width, "h": sheet.height}, "scale": "1",
            "frameTags": tags}
    sheet.save(path.with_suffix(".png"))
    frames_text = ",\n  ".join(json.dumps(entry) for entry in entries)
    path.with_suffix(".json").write_text(f'{{"frames": [\n  {frames_text}\n],\n"meta": {json.dumps(meta)}}}\n')
    return sheet
