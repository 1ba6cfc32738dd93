"""Draws a field on the deformed surface of a mesh. Compute nodes have no display, so this needs none."""

import colorsys
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fields import Field, Mesh
from PIL import Image, ImageDraw, ImageFont  # type: ignore[import-untyped]

WIDTH, HEIGHT, MARGIN, LEGEND = 1600, 760, 90, 220
MAGNIFICATION = 10
BANDS = 10
# Each face of a quadratic tetrahedron: its corners, then the node between each corner and the next.
FACES = ((0, 1, 2, 4, 5, 6), (0, 1, 3, 4, 8, 7), (1, 2, 3, 5, 9, 8), (0, 2, 3, 6, 9, 7))


def surface(mesh: Mesh) -> Iterator[tuple[int, int, int]]:
    """Four triangles for each face that only one element has."""
    faces = [[element[index] for index in face] for element in mesh.elements for face in FACES]
    uses = Counter(frozenset(face) for face in faces)
    for a, b, c, ab, bc, ca in (face for face in faces if uses[frozenset(face)] == 1):
        yield from ((a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca))


def project(x: float, y: float, z: float) -> tuple[float, float, float]:
    """Right, down and away, as seen from above and to one side of the tip."""
    turn, tilt = math.radians(35), math.radians(20)
    away = y * math.cos(turn) - x * math.sin(turn)
    right = x * math.cos(turn) + y * math.sin(turn)
    return right, -z * math.cos(tilt) - away * math.sin(tilt), away * math.cos(tilt) - z * math.sin(tilt)


def colour(share: float, light: float = 1) -> tuple[int, ...]:
    band = min(int(share * BANDS), BANDS - 1) / (BANDS - 1)
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(0.62 * (1 - band), 0.8, 0.97 * light))


def lighting(corners: list[tuple[float, float, float]]) -> float:
    u, v = ([end - start for start, end in zip(corners[0], corner)] for corner in corners[1:])
    normal = (u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0])
    return 0.6 + 0.4 * abs(0.2 * normal[0] + 0.75 * normal[1] + 0.63 * normal[2]) / math.hypot(*normal)


def draw_legend(pen: Any, peak: float, font: Any) -> None:
    left, step = WIDTH - LEGEND + 40, (HEIGHT - 2 * MARGIN) / BANDS
    for band in range(BANDS + 1):
        level = HEIGHT - MARGIN - band * step
        if band < BANDS:
            pen.rectangle((left, level - step, left + 40, level), colour((band + 0.5) / BANDS))
        pen.text((left + 54, level), f"{peak * band / BANDS:.0f}", "black", font, "lm")


def draw(path: Path, mesh: Mesh, displacement: Field, values: dict[int, float], title: str) -> None:
    seen = {
        node: project(*(at + MAGNIFICATION * by for at, by in zip(point, displacement[node])))
        for node, point in mesh.nodes.items()
    }
    rights, downs, _ = zip(*seen.values())
    left, top = min(rights), min(downs)
    scale = min((WIDTH - LEGEND - MARGIN) / (max(rights) - left), (HEIGHT - 1.5 * MARGIN) / (max(downs) - top))
    peak = max(values.values())

    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen = ImageDraw.Draw(image)
    for triangle in sorted(surface(mesh), key=lambda nodes: -sum(seen[node][2] for node in nodes)):
        corners = [seen[node] for node in triangle]
        outline = [(MARGIN + scale * (right - left), MARGIN + scale * (down - top)) for right, down, _ in corners]
        pen.polygon(outline, colour(sum(values[node] for node in triangle) / 3 / peak, lighting(corners)))
    font = ImageFont.truetype("DejaVuSans.ttf", 30)
    pen.text((MARGIN, 20), f"{title} (deformation ×{MAGNIFICATION})", "black", font)
    draw_legend(pen, peak, font)
    image.save(path)
