"""Drawing, in place, and colour maps.

A colour is (red, green, blue), that with an opacity, "#rrggbb", or a grey level.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _native
from ._calls import Params, transform, with_own
from ._docs import documented
from ._image import ImageLike
from ._layouts import Array, room_for
from ._records import Color, vector_from_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types as t

__all__ = ["color_gradients", "color_map", "color_map_at", "color_scores", "draw_box",
           "draw_circle", "draw_line", "draw_points", "draw_polygon", "draw_polyline", "draw_text",
           "measure_text", "palette_color"]


@documented()
def draw_line(image: ImageLike, start: ArrayLike, end: ArrayLike, color: Color,
              **params: Unpack[t.DrawParams]) -> None:
    """Draws a line with round ends from one (x, y) to another."""
    _native.draw_line(params, image, start, end, color)


@documented()
def draw_box(image: ImageLike, box: ArrayLike, color: Color,
             **params: Unpack[t.DrawParams]) -> None:
    """Draws an outline just inside (x0, y0, x1, y1), of which x1 and y1 lie outside."""
    _native.draw_box(params, image, box, color)


@documented()
def draw_circle(image: ImageLike, center: ArrayLike, radius: float, color: Color,
                **params: Unpack[t.DrawParams]) -> None:
    """Draws a circle around (x, y)."""
    _native.draw_circle(params, image, center, radius, color)


@documented()
def draw_points(image: ImageLike, points: ArrayLike, color: Color,
                **params: Unpack[t.DrawParams]) -> None:
    """Draws a dot at each row of (x, y), or at each item of a list such as corners()."""
    _native.draw_points(params, image, _arguments.points("points", points), color)


@documented()
def draw_polyline(image: ImageLike, points: ArrayLike, color: Color,
                  **params: Unpack[t.DrawParams]) -> None:
    """Draws lines from each point to the next. A point that is not finite is a gap."""
    _native.draw_polyline(params, image, _arguments.points("points", points), color)


@documented()
def draw_polygon(image: ImageLike, points: ArrayLike, color: Color,
                 **params: Unpack[t.DrawParams]) -> None:
    """As draw_polyline(), but closed."""
    _native.draw_polygon(params, image, _arguments.points("points", points), color)


@documented()
def draw_text(image: ImageLike, text: str, corner: ArrayLike, color: Color,
              **params: Unpack[t.TextParams]) -> None:
    """Writes ASCII and the degree sign into a box whose top left pixel is `corner`."""
    _native.draw_text(params, image, text, corner, color)


@documented()
def measure_text(text: str, **params: Unpack[t.TextParams]) -> tuple[int, int]:
    """(width, height) of the box that draw_text() fills."""
    size = room_for("int32_t", 2)
    _native.measure_text(params, text, size[:1], size[1:])
    return int(size[0]), int(size[1])


@documented()
def palette_color(number: int) -> tuple[int, ...]:
    """A bright colour for an id or a class, which differs well from those of its neighbours."""
    return vector_from_bytes("color", _native.palette_color({}, number)[0])


def _with_stops(params: Params, stops: Sequence[Color] | None) -> Params:
    colors = [_arguments.items("stops", "color", each) for each in (() if stops is None else stops)]
    return with_own(params, stops=np.concatenate(colors) if colors else None,
                    stop_count=len(colors))


@documented()
def color_map(source: ImageLike, *, stops: Sequence[Color] | None = None, out: Array | None = None,
              **params: Unpack[t.ColorMapParams]) -> Array:
    """From grey to RGB. `stops` are the evenly spaced colours of a map of your own."""
    return transform(_native.color_map, _with_stops(params, stops), out, source, format="rgb")


@documented()
def color_map_at(level: int, *, stops: Sequence[Color] | None = None,
                 **params: Unpack[t.ColorMapParams]) -> tuple[int, ...]:
    """The colour that color_map() gives one level, such as for a legend."""
    return vector_from_bytes("color", _native.color_map_at(_with_stops(params, stops), level)[0])


@documented()
def color_scores(scores: ImageLike, *, out: Array | None = None,
                 **params: Unpack[t.ColorFieldParams]) -> Array:
    """Shows the float32 scores of harris() in RGB: blue below 0, and red to white above."""
    return transform(_native.color_scores, params, out, scores, format="rgb")


@documented()
def color_gradients(dx: ImageLike, dy: ImageLike, *, out: Array | None = None,
                    **params: Unpack[t.ColorFieldParams]) -> Array:
    """Shows the gradients of sobel() in RGB: direction as hue, and length as brightness."""
    return transform(_native.color_gradients, params, out, dx, dy, format="rgb")
