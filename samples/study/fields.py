"""Reads Gmsh's meshes and CalculiX's results."""

import math
from dataclasses import dataclass
from pathlib import Path

Field = dict[int, list[float]]


@dataclass
class Mesh:
    nodes: Field
    # Tetrahedra of ten nodes, corners first.
    elements: list[list[int]]


def read_mesh(path: Path) -> Mesh:
    mesh = Mesh({}, [])
    keyword = ""
    for line in path.read_text().splitlines():
        if line.startswith("*"):
            keyword = line.upper()
        elif keyword == "*NODE":
            number, *point = line.split(",")
            mesh.nodes[int(number)] = [float(each) for each in point]
        elif "TYPE=C3D10" in keyword:
            mesh.elements.append([int(each) for each in line.split(",")[1:]])
    return mesh


def read_results(path: Path) -> dict[str, Field]:
    """The nodal fields of a .frd file, by name. Its columns have fixed widths, and may touch."""
    fields: dict[str, Field] = {}
    field: Field = {}
    for line in path.read_text().splitlines():
        if line.startswith(" -4"):
            field = fields[line.split()[1]] = {}
        elif line.startswith(" -1") and fields:
            field[int(line[3:13])] = [float(line[at : at + 12]) for at in range(13, len(line), 12)]
    return fields


def von_mises(tensor: list[float]) -> float:
    xx, yy, zz, *shears = tensor
    return math.sqrt(((xx - yy) ** 2 + (yy - zz) ** 2 + (zz - xx) ** 2) / 2 + 3 * sum(each**2 for each in shears))
