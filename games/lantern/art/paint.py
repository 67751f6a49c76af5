"""Paints like cut paper: each shape has a soft edge and a shadow, and goes into a picture and its normal map at once."""

import math
import re
from contextlib import contextmanager

import cairo
import numpy as np
from PIL import Image
from scipy.ndimage import uniform_filter

SHADE = np.array([0.10, 0.06, 0.20], np.float32)


def rgb(color):
    if isinstance(color, str):
        return np.array([int(color[at:at + 2], 16) / 255 for at in (1, 3, 5)], np.float32)
    return color


def blend(first, second, share):
    return rgb(first) * (1 - share) + rgb(second) * share


def blur(values, radius):
    size = int(radius / 2) * 2 + 1
    for _ in range(2):
        values = uniform_filter(values, max(size, 3), mode="nearest")
    return values


def path(outline):
    """A shape from SVG's absolute commands M, L, Q, C and Z."""
    def trace(pen):
        for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", outline):
            numbers = [float(word) for word in text.replace(",", " ").split()]
            if command == "Z":
                pen.close_path()
            elif command == "C":
                pen.curve_to(*numbers)
            elif command == "Q":
                (x, y), (u, v, to_x, to_y) = pen.get_current_point(), numbers
                pen.curve_to((x + 2 * u) / 3, (y + 2 * v) / 3, (to_x + 2 * u) / 3, (to_y + 2 * v) / 3, to_x, to_y)
            else:
                for at in range(0, len(numbers), 2):
                    (pen.move_to if command == "M" and at == 0 else pen.line_to)(*numbers[at:at + 2])
    return trace


def polygon(points):
    return path("M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z")


def box(x, y, width, height, radius=3):
    def trace(pen):
        r = min(radius, width / 2, height / 2)
        pen.new_sub_path()
        for turn, (u, v) in enumerate(((width - r, height - r), (r, height - r), (r, r), (width - r, r))):
            pen.arc(x + u, y + v, r, turn * math.pi / 2, (turn + 1) * math.pi / 2)
        pen.close_path()
    return trace


def oval(x, y, across, down=None):
    def trace(pen):
        pen.save()
        pen.translate(x, y)
        pen.scale(across, down or across)
        pen.new_sub_path()
        pen.arc(0, 0, 1, 0, math.tau)
        pen.restore()
    return trace


def arch(x, y, width, height):
    def trace(pen):
        pen.move_to(x, y + height)
        pen.arc(x + width / 2, y + width / 2, width / 2, math.pi, 0)
        pen.line_to(x + width, y + height)
        pen.close_path()
    return trace


def union(*shapes):
    def trace(pen):
        for shape in shapes:
            shape(pen)
    return trace


class Picture:
    def __init__(self, width, height):
        self.color = np.zeros((height, width, 4), np.float32)  # premultiplied
        self.slope = np.zeros((height, width, 2), np.float32)
        self.matrix = cairo.Matrix()
        self.clip = None
        self.noise = np.random.default_rng(1).standard_normal((height, width), np.float32)
        self.mottle = blur(self.noise, 5) * 3.5 + blur(self.noise, 30) * 22
        self.grain = uniform_filter(uniform_filter(self.noise, (3, 90)), (3, 40)) * 18

    @contextmanager
    def at(self, x, y, scale=1, angle=0, mirrored=False):
        before = self.matrix
        self.matrix = before.multiply(cairo.Matrix())
        self.matrix.translate(x, y)
        self.matrix.rotate(angle)
        self.matrix.scale(-scale if mirrored else scale, scale)
        yield
        self.matrix = before

    @contextmanager
    def inside(self, shape):
        before, self.clip = self.clip, (shape, self.matrix)
        yield
        self.clip = before

    def mask(self, shape, line, margin):
        """The part of the picture that a shape touches, how much of each pixel it covers, and its top and bottom."""
        probe = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
        probe.set_matrix(self.matrix)
        shape(probe)
        probe.identity_matrix()
        left, top, right, bottom = probe.path_extents()
        height, width = self.noise.shape
        x, y = max(0, int(left - margin)), max(0, int(top - margin))
        across, down = min(width, int(right + margin)) - x, min(height, int(bottom + margin)) - y
        if across < 2 or down < 2:
            return None
        masks = []
        for traced, matrix, stroke in [(shape, self.matrix, line)] + ([(*self.clip, 0)] if self.clip else []):
            surface = cairo.ImageSurface(cairo.FORMAT_A8, across, down)
            pen = cairo.Context(surface)
            pen.set_matrix(matrix.multiply(cairo.Matrix(x0=-x, y0=-y)))
            traced(pen)
            pen.set_line_width(stroke)
            pen.set_line_cap(cairo.LINE_CAP_ROUND)
            pen.set_line_join(cairo.LINE_JOIN_ROUND)
            (pen.stroke if stroke else pen.fill)()
            rows = np.frombuffer(surface.get_data(), np.uint8).reshape(down, -1)
            masks.append(rows[:, :across].astype(np.float32) / 255)
        return np.s_[y:y + down, x:x + across], masks[0], masks[1] if self.clip else 1, top - y, bottom - y

    def fill(self, shape, color, bevel=0, shadow=0, line=0, soft=0, alpha=1, rough=0, wood=0):
        """`color` is one colour, or several from top to bottom. With `line`, only the outline is drawn."""
        zoom = math.hypot(self.matrix.xx, self.matrix.yx)
        bevel, shadow, soft = bevel * zoom, shadow * zoom, soft * zoom
        found = self.mask(shape, line, 3 + line * zoom + max(bevel, 2 * shadow, soft * 1.2))
        if not found:
            return
        part, cover, clip, top, bottom = found
        under = self.color[part]
        if shadow:
            drop = int(shadow * 0.4)
            dark = (np.pad(blur(cover, shadow), ((drop, 0), (0, 0)), "edge")[:len(cover)] * clip * 0.5)[..., None]
            under[..., :3] += (SHADE * under[..., 3:] - under[..., :3]) * dark
        stops = np.array([rgb(stop) for stop in (color if isinstance(color, tuple) else (color, color))])
        places = np.linspace(top, bottom + 1, len(stops))
        paint = np.stack([np.interp(np.arange(len(cover)), places, stops[:, at]) for at in range(3)], 1)
        paint = paint[:, None].astype(np.float32)
        height = blur(cover, bevel) * bevel * 1.3 if bevel else np.zeros_like(cover)
        if rough or wood:
            texture = self.mottle[part] * rough + self.grain[part] * wood
            paint = paint * (1 + texture[..., None] * 0.03)
            height += texture * 0.45
        down, across = np.gradient(height)
        lit = np.clip(down * 0.22 + across * 0.08, -0.4, 0.3) - np.hypot(down, across) * 0.07
        paint = paint * (1 + lit[..., None] * np.array([1.1, 1, 0.75], np.float32))
        cover = ((blur(cover, soft) if soft else cover) * clip * alpha)[..., None]
        under *= 1 - cover
        under[..., :3] += paint.clip(0, 1) * cover
        under[..., 3:] += cover
        if bevel or rough or wood:
            self.slope[part] += (np.dstack((across, down)) - self.slope[part]) * cover

    def line(self, outline, color, width, **options):
        self.fill(path(outline), color, line=width, **options)

    def glow(self, x, y, radius, color, alpha=1):
        self.fill(oval(x, y, radius * 0.55), color, soft=radius * 0.5, alpha=alpha)

    def save(self, file, normals=False):
        """Writes FILE.webp, and with `normals` FILE_normals.webp, in which green points up."""
        file.parent.mkdir(parents=True, exist_ok=True)
        alpha = self.color[..., 3:]
        straight = np.dstack((self.color[..., :3] / np.maximum(alpha, 1e-4), alpha))
        image = Image.fromarray((straight.clip(0, 1) * 255 + 0.5).astype(np.uint8))
        image.save(file.with_suffix(".webp"), quality=92, method=3)
        if normals:
            normal = np.dstack((-self.slope[..., 0], self.slope[..., 1], np.ones_like(self.noise)))
            normal /= np.linalg.norm(normal, axis=2, keepdims=True)
            image = Image.fromarray((normal * 127.5 + 128).clip(0, 255).astype(np.uint8))
            image.save(file.with_name(file.name + "_normals.webp"), quality=80, method=3)
