"""The board as a PNG, for previews of links. It follows `board.css`, in the same units.

It holds no name, so it needs only the digits of Pillow's own font, and is the same in every
language. A picture is pasted together from pieces that are each drawn once.
"""

import io
import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from aloka.pages.board.geometry import LAYOUTS, PIT_HEAP, STORE_HEAP, Placing, pit_turn

SIZE = (1200, 630)
"""What link previews expect."""

_MARGIN = 36
_SMOOTHING = 3  # Pillow draws hard edges, so a shape is drawn this much larger and then reduced.
_SHELLS = (("#fffdf2", "#f0e1bc", "#bfa574"), ("#f3f6e2", "#c9cfa8", "#8f9970"),
           ("#fff3d9", "#e6c88f", "#b08a4c"))  # fmt: skip
_STORE_COLOURS = ("#96350d", "#274a80")

Size = tuple[float, float]


@lru_cache(maxsize=32)
def board_png(board: str, pits: tuple[int, ...], scores: tuple[int, ...]) -> bytes:
    layout, canvas = LAYOUTS[board], _Canvas(board, _empty_board(board).copy())
    for pit, ((x, y), seeds) in enumerate(zip(layout.pits, pits, strict=True)):
        canvas.heap(PIT_HEAP[:seeds], x, y, pit_turn(pit))
        if seeds:
            canvas.count(seeds, x + 30, y + 30, (36, 36), "#20100a")
    if layout.south_store:
        for side, seeds, colour in zip((1, -1), scores, _STORE_COLOURS, strict=True):
            x = side * layout.south_store[0]
            canvas.heap(STORE_HEAP[:seeds], x, 0, 0)
            canvas.count(seeds, x, 104, (62, 44), colour)
    file = io.BytesIO()
    canvas.image.save(file, "PNG", compress_level=3)
    return file.getvalue()


class _Canvas:
    """Takes the drawing's units, and centres each piece on its point."""

    def __init__(self, board: str, image: Image.Image) -> None:
        layout, (width, height) = LAYOUTS[board], SIZE
        self.image = image
        self.scale = min(
            (width - 2 * _MARGIN) / layout.width, (height - 2 * _MARGIN) / layout.height
        )

    def pixels(self, size: Size) -> tuple[int, int]:
        return round(size[0] * self.scale), round(size[1] * self.scale)

    def put(self, piece: Image.Image, x: float, y: float) -> None:
        left, top = self.pixels((x, y))
        corner = left + (SIZE[0] - piece.width) // 2, top + (SIZE[1] - piece.height) // 2
        self.image.paste(piece, corner, piece)

    def shape(self, paint: Image.Image | str, size: Size, radius: float) -> Image.Image:
        return _rounded(paint, self.pixels(size), radius * self.scale)

    def heap(self, placings: Sequence[Placing], x: int, y: int, turn: int) -> None:
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        for seed, (across, down, angle) in enumerate(placings):
            piece = _seed(self.scale, seed % 3, (angle + turn) % 180 // 15 * 15)
            self.put(piece, x + across * cos - down * sin, y + across * sin + down * cos)

    def count(self, seeds: int, x: int, y: int, size: Size, colour: str) -> None:
        self.put(_count(seeds, self.pixels(size), colour), x, y)

    def hollow(self, size: Size) -> Image.Image:
        """Dark under its far edge, with light on its near rim."""
        width, height = size
        rim = ImageOps.colorize(Image.linear_gradient("L"), "#4f280c", "#e9bd82", mid="#9c5e29")
        piece = self.shape(rim, (width + 7, height + 7), width)
        light = Image.radial_gradient("L").crop((20, 0, 236, 210))
        depth = ImageOps.colorize(
            light, "#6d3e18", "#170902", mid="#48250c", whitepoint=200, midpoint=115
        )
        bowl = self.shape(depth, size, width)
        piece.alpha_composite(
            bowl, ((piece.width - bowl.width) // 2, (piece.height - bowl.height) // 2)
        )
        return piece


@cache
def _empty_board(board: str) -> Image.Image:
    layout = LAYOUTS[board]
    cloth = ImageOps.colorize(Image.radial_gradient("L"), "#4a2f1c", "#170e08").resize(SIZE)
    canvas = _Canvas(board, cloth)
    size, radius = (layout.width, layout.height), 75 if layout.south_store else 34
    shadow = ImageOps.expand(canvas.shape("#000", size, radius), 40)
    canvas.put(shadow.filter(ImageFilter.GaussianBlur(14)), 0, 16)
    canvas.put(canvas.shape("#572d0c", size, radius), 0, 8)
    canvas.put(canvas.shape("#dba869", size, radius), 0, -2)
    canvas.put(canvas.shape(_wood(), size, radius), 0, 0)
    groove = 556 if layout.south_store else layout.width
    canvas.put(canvas.shape("#d6a263", (groove, 2), 0), 0, 2)
    canvas.put(canvas.shape("#633612", (groove, 3), 0), 0, 0)
    for x, y in layout.inlays:
        canvas.put(canvas.shape("#f0cd8a", (202, 202), 23), x, y)
        canvas.put(canvas.shape("#2b477a", (198, 198), 21), x, y)
    hollow = canvas.hollow((83, 83))
    for x, y in layout.pits:
        canvas.put(hollow, x, y)
    if layout.south_store:
        for side in (1, -1):
            canvas.put(canvas.hollow((81, 209)), side * layout.south_store[0], 0)
    return canvas.image


def _wood() -> Image.Image:
    """Noise of three sizes, stretched along the grain."""
    chance = random.Random(11)
    broad, fine, pores = (
        Image.frombytes("L", size, chance.randbytes(size[0] * size[1])).resize(SIZE)
        for size in ((3, 22), (6, 90), (24, 300))
    )
    grain = Image.blend(Image.blend(broad, fine, 0.45), pores, 0.2)
    return ImageOps.colorize(grain, "#7d4319", "#c98745")


@cache
def _seed(scale: float, shade: int, angle: int) -> Image.Image:
    light, middle, dark = _SHELLS[shade]
    gleam = Image.radial_gradient("L").crop((40, 45, 256, 256))
    shell = ImageOps.colorize(gleam, light, dark, mid=middle, midpoint=90, whitepoint=170)
    unit = scale * _SMOOTHING
    side = round(26 * unit)
    piece = Image.new("RGBA", (side, side))
    for paint, margin in (("#1a0b0290", 1.3), (shell, 0)):
        mask = Image.new("L", piece.size)
        across, down = (13 - 10.4 - margin) * unit, (13 - 8.5 - margin) * unit
        ImageDraw.Draw(mask).ellipse((across, down, side - across, side - down), 255)
        piece.paste(_filled(paint, piece.size), mask=mask.rotate(-angle))
    return piece.reduce(_SMOOTHING)


@lru_cache(maxsize=256)
def _count(seeds: int, size: tuple[int, int], colour: str) -> Image.Image:
    width, height = size
    piece = _rounded("#b08d5c", size, height)
    piece.alpha_composite(_rounded(colour, (width - 2, height - 2), height), (1, 1))
    font = ImageFont.load_default(0.64 * height)
    middle = width / 2, height / 2
    ImageDraw.Draw(piece).text(middle, str(seeds), "#fff3dd", font, "mm", stroke_width=0.5)
    return piece


def _rounded(paint: Image.Image | str, size: tuple[int, int], radius: float) -> Image.Image:
    mask = Image.new("L", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
    box = 0, 0, mask.width - 1, mask.height - 1
    ImageDraw.Draw(mask).rounded_rectangle(box, min(radius, min(size) / 2) * _SMOOTHING, 255)
    piece = _filled(paint, size)
    piece.putalpha(mask.reduce(_SMOOTHING))
    return piece


def _filled(paint: Image.Image | str, size: tuple[int, int]) -> Image.Image:
    if isinstance(paint, str):
        return Image.new("RGBA", size, paint)
    return paint.resize(size).convert("RGBA")
