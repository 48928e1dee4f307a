"""Lays out the map of clusters: Bruls, Huizing and van Wijk's squarified treemap."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle, in percent of the map's width and height."""

    x: float
    y: float
    width: float
    height: float


def treemap(sizes: Sequence[int], aspect: float) -> list[Box]:
    """Return a box for each size, each near a square on a map `aspect` times as wide as high."""
    areas = [size * aspect / sum(sizes) for size in sizes]
    waiting = sorted(range(len(sizes)), key=lambda number: -sizes[number])
    boxes: dict[int, Box] = {}
    left = top = 0.0
    while waiting:
        is_column = aspect - left >= 1 - top
        side = 1 - top if is_column else aspect - left
        count = _strip_length([areas[number] for number in waiting], side)
        strip, waiting = waiting[:count], waiting[count:]
        depth = sum(areas[number] for number in strip) / side
        x, y = left, top
        for number in strip:
            length = areas[number] / depth
            width, height = (depth, length) if is_column else (length, depth)
            boxes[number] = Box(100 * x / aspect, 100 * y, 100 * width / aspect, 100 * height)
            x, y = (x, y + length) if is_column else (x + length, y)
        left, top = (left + depth, top) if is_column else (left, top + depth)
    return [boxes[number] for number in range(len(sizes))]


def _strip_length(areas: list[float], side: float) -> int:
    """Return how many of the areas, largest first, make the squarest boxes along `side`."""

    def worst_ratio(count: int) -> float:
        square = (sum(areas[:count]) / side) ** 2
        return max(areas[0] / square, square / areas[count - 1])

    count = 1
    while count < len(areas) and worst_ratio(count + 1) <= worst_ratio(count):
        count += 1
    return count
