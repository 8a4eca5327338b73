"""Drawings as SVG inside an HTML page."""

from __future__ import annotations

from hmmcheck.documents.shapes import Box, Drawing, Label, Line, Point, Polygon, Shape
from hmmcheck.documents.writers import decimal
from hmmcheck.documents.writers.mathml import mathml

_EM = 16  # user units, so that a browser's smallest font size doesn't enlarge the labels
_LABEL_FRAME = complex(80, 8)


def svg(drawing: Drawing) -> str:
    """A picture that shrinks with the page as far as it stays readable."""
    wide = drawing.size.real
    style = f"width:{decimal(wide * drawing.scale)}em;min-width:{decimal(wide * 0.55)}em"
    return f'<svg viewBox="0 0 {_point(drawing.size)}" style="{style}">{"".join(map(_shape, drawing.shapes))}</svg>'


def _length(ems: float) -> str:
    return decimal(ems * _EM)


def _point(point: Point) -> str:
    return f"{_length(point.real)} {_length(point.imag)}"


def _frame(corner: Point, size: complex) -> str:
    x, y, width, height = map(_length, (corner.real, corner.imag, size.real, size.imag))
    return f'x="{x}" y="{y}" width="{width}" height="{height}"'


def _grey(ink: int) -> str:
    return f"hsl(0,0%,{100 - ink}%)"


def _shape(shape: Shape) -> str:
    match shape:
        case Line((start, *rest), thickness, ink):
            path = f"M{_point(start)}{'L' if len(rest) == 1 else 'C'}{' '.join(map(_point, rest))}"
            return f'<path d="{path}" fill="none" stroke="{_grey(ink)}" stroke-width="{_length(thickness)}"/>'
        case Polygon(points, ink):
            return f'<polygon points="{" ".join(map(_point, points))}" fill="{_grey(ink)}"/>'
        case Box(centre, size, radius, thickness, ink):
            paint = f'fill="{_grey(ink)}" stroke="#000" stroke-width="{_length(thickness)}"'
            return f'<rect {_frame(centre - size / 2, size)} rx="{_length(radius)}" {paint}/>'
    assert isinstance(shape, Label)
    before = {"left": 0, "center": 0.5, "right": 1}[shape.anchor]
    frame = _frame(shape.at - complex(before * _LABEL_FRAME.real, _LABEL_FRAME.imag / 2), _LABEL_FRAME)
    label = f'<div style="justify-content:{shape.anchor}"><span>{mathml(shape.content, display=True)}</span></div>'
    return f"<foreignObject {frame}>{label}</foreignObject>"
