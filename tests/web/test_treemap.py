from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jidhr.web.treemap import treemap


@given(st.lists(st.integers(1, 1000), max_size=16))
def test_boxes_share_the_map_by_size(sizes):
    boxes = treemap(sizes, 2.0)
    for size, (x, y, width, height) in zip(sizes, boxes, strict=True):
        assert width * height == pytest.approx(10_000 * size / sum(sizes))
        assert min(x, y) >= 0 and max(x + width, y + height) < 100.001
    for a, b in combinations(boxes, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 0.001


def test_equal_sizes_give_squares():
    assert {(box.width, box.height) for box in treemap([5] * 8, 2.0)} == {(25, 50)}
