"""The world's outline as SVG paths, to the nearest degree, and SVG as a picture on a page."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import Any
from urllib.parse import quote

from megakit.ui import assets
from megakit.ui.nodes import Node, h

WEST, NORTH, WIDTH, HEIGHT = -168, 80, 348, 137
BOX = f"{WEST} {-NORTH} {WIDTH} {HEIGHT}"


def image(box: str, shapes: str) -> Node:
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{box}' preserveAspectRatio='none'>"
        "<style>path{vector-effect:non-scaling-stroke;stroke-linecap:round;stroke-linejoin:round}"
        f"</style>{shapes}</svg>"
    )
    return h("img.sketch", src="data:image/svg+xml," + quote(svg, " '=/:;,<>{}()"), alt="")


def place(lon: float, lat: float) -> str:
    return f"left:{100 * (lon - WEST) / WIDTH:.1f}%;top:{100 * (NORTH - lat) / HEIGHT:.1f}%"


@cache
def land() -> str:
    return "".join(map(_path, _topology()["objects"]["land"]["geometries"]))


def countries(codes: Iterable[str]) -> str:
    return "".join(map(_country, codes))


@cache
def _country(code: str) -> str:
    shapes = _topology()["objects"]["countries"]["geometries"]
    return "".join(_path(shape) for shape in shapes if shape.get("id") == code)


@cache
def _topology() -> Any:
    return json.loads(assets.large_files()["world_110m.json"].read_bytes())


def _path(shape: dict[str, Any]) -> str:
    polygons = shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]]
    path = ""
    for ring in (ring for polygon in polygons for ring in polygon):
        points = [point for point, _ in groupby(p for arc in ring for p in _points(arc))]
        if len(points) > 3 and min(y for _, y in points) < HEIGHT - NORTH:
            # A shore that crosses the date line goes on eastwards, off the picture.
            steps = (((x - a + 180) % 360 - 180, y - b) for (a, b), (x, y) in pairwise(points))
            x, y = points[0]
            wraps = max(p[0] for p in points) - min(p[0] for p in points) > 300
            start = f"M{x + 360 * (wraps and x < WEST)} {y}l"
            path += start + " ".join(f"{dx} {dy}" for dx, dy in steps).replace(" -", "-")
    return path


def _points(arc: int) -> Iterator[tuple[int, int]]:
    """TopoJSON keeps each arc as steps on a grid, and names a reversed one by its complement."""
    world = _topology()
    (across, down), (left, bottom) = world["transform"]["scale"], world["transform"]["translate"]
    xs, ys = (accumulate(axis) for axis in zip(*world["arcs"][max(arc, ~arc)], strict=True))
    points = [
        (round(x * across + left), -round(y * down + bottom)) for x, y in zip(xs, ys, strict=True)
    ]
    return iter(points if arc >= 0 else points[::-1])
