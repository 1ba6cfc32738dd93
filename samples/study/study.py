#!/usr/bin/python3 -B
"""The programs of the bracket study: `study.py mesh`, and `study.py solve vertical` or `lateral`.

Each reads the step's parameters from standard input, works in the step's output directory, and leaves a result.json.
Units are millimetres, newtons and megapascals.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from fields import Mesh, read_mesh, read_results, von_mises
from picture import draw

DEFAULTS = {"length": 200, "width": 16, "height": 10, "meshSize": 5, "force": 200, "youngsModulus": 210_000}
POISSONS_RATIO = 0.3
# Beam theory takes the arm's root as rigid, so the real bracket bends a few percent more.
TOLERANCE_PERCENT = 5
AXES = {"lateral": 1, "vertical": 2}


def mesh(params: dict[str, float]) -> dict[str, Any]:
    numbers = {name: params[name] for name in ("length", "width", "height")} | {"size": params["meshSize"]}
    options = [word for name, value in numbers.items() for word in ("-setnumber", name, str(value))]
    geometry = Path(__file__).with_name("bracket.geo")
    subprocess.run(["gmsh", "-3", *options, geometry, "-o", "mesh.inp"], check=True)
    made = read_mesh(Path("mesh.inp"))
    return {"nodes": len(made.nodes), "elements": len(made.elements)}


def nodes_at(model: Mesh, x: float) -> list[int]:
    return [number for number, point in model.nodes.items() if abs(point[0] - x) < 1e-6]


def write_deck(model: Mesh, tip: list[int], axis: int, params: dict[str, float]) -> None:
    wall = nodes_at(model, min(point[0] for point in model.nodes.values()))
    lines = [
        # CalculiX reads at most 20 characters of a number, and Gmsh writes more.
        "*NODE",
        *(f"{number}, {x:.9g}, {y:.9g}, {z:.9g}" for number, (x, y, z) in model.nodes.items()),
        "*ELEMENT, TYPE=C3D10, ELSET=STEEL",
        *(", ".join(map(str, [number, *nodes])) for number, nodes in enumerate(model.elements, 1)),
        "*MATERIAL, NAME=STEEL",
        "*ELASTIC",
        f"{params['youngsModulus']}, {POISSONS_RATIO}",
        "*SOLID SECTION, ELSET=STEEL, MATERIAL=STEEL",
        "*BOUNDARY",
        *(f"{node}, 1, 3" for node in wall),
        "*STEP",
        "*STATIC",
        "*CLOAD",
        *(f"{node}, {axis + 1}, {-params['force'] / len(tip):.9g}" for node in tip),
        "*NODE FILE",
        "U",
        "*EL FILE",
        "S",
        "*END STEP",
    ]
    Path("job.inp").write_text("\n".join(lines) + "\n")


def beam_deflection(axis: int, params: dict[str, float]) -> float:
    """F L^3 / (3 E I), for a cantilever with a load at its tip."""
    across, along = (params["width"], params["height"]) if axis == 2 else (params["height"], params["width"])
    return params["force"] * params["length"] ** 3 / (3 * params["youngsModulus"] * across * along**3 / 12)


def solve(case: str, params: dict[str, float]) -> dict[str, Any]:
    axis = AXES[case]
    model = read_mesh(Path(os.environ["SLUICE_INPUT_DIR"], "mesh.inp"))
    tip = nodes_at(model, params["length"])
    if not tip:
        sys.exit(f"The mesh has no tip at length = {params['length']}. Rewind to the mesh after changing a dimension.")
    write_deck(model, tip, axis, params)
    subprocess.run(["ccx", "job"], check=True)

    results = read_results(Path("job.frd"))
    stress = {node: von_mises(tensor) for node, tensor in results["STRESS"].items()}
    draw(Path(f"{case}.png"), model, results["DISP"], stress, f"{params['force']:g} N {case}: von Mises stress, MPa")

    deflection = -sum(results["DISP"][node][axis] for node in tip) / len(tip)
    theory = beam_deflection(axis, params)
    difference = 100 * (deflection / theory - 1)
    if abs(difference) > TOLERANCE_PERCENT:
        sys.exit(f"The tip moves {deflection:.3f} mm, which is {difference:.1f}% from beam theory's {theory:.3f} mm")
    return {
        "tip deflection (mm)": round(deflection, 4),
        "beam theory (mm)": round(theory, 4),
        "difference (%)": round(difference, 2),
        "tolerance (%)": TOLERANCE_PERCENT,
        "peak von Mises stress (MPa)": round(max(stress.values()), 1),
    }


def main() -> None:
    given = json.load(sys.stdin.buffer)["params"]
    params = {name: float(given.get(name, usual)) for name, usual in DEFAULTS.items()}
    os.chdir(os.environ["SLUICE_OUTPUT_DIR"])
    result = mesh(params) if sys.argv[1] == "mesh" else solve(sys.argv[2], params)
    Path("result.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
