#!/usr/bin/env python3
"""Check a bake's folder from the outside, as an importer and a level designer would meet it.

    check_bake.py out/                      landscape and layers
    check_bake.py out/ water realism        those checks as well
    check_bake.py out/ --same-world other/  the same recipe at another size

Prints a line for each finding, and exits with 1 if any falls short. docs/file-formats.md describes the files.
"""

from __future__ import annotations

import argparse
import json
import sys
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely
import topotoolbox as tt
from PIL import Image, ImageDraw
from realism import measure

Array = np.ndarray
Findings = Iterator[tuple[bool, str]]
Image.MAX_IMAGE_PIXELS = None


class Bake:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.meta = self.json("meta.json")
        self.cell: float = self.meta["cell_m"]
        self.codes = self.image("height.png")
        unreal = self.meta["unreal"]
        self.step: float = unreal["scale"][2] / 128 / 100
        self.ground = unreal["location_cm"][2] / 100 + (self.codes - 32768.0) * self.step
        self.extent = (np.array(self.ground.shape[::-1]) - 1) * self.cell

    def json(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def image(self, name: str) -> Array:
        return np.asarray(Image.open(self.folder / name))

    def line(self, points: Any) -> Array:
        """A polyline's rows, with no jump in x at the seam of a wrapping map."""
        rows = np.array(points, float)
        if self.meta["wrap_x"]:
            rows[:, 0] = np.unwrap(rows[:, 0], period=self.extent[0])
        return rows

    def sample(self, field: Array, points: Array) -> Array:
        """A field at the vertex nearest to each point."""
        rows, cols = field.shape
        x, y = np.round(points[:, :2] / self.cell).astype(int).T
        return field[y.clip(0, rows - 1), x % (cols - 1) if self.meta["wrap_x"] else x.clip(0, cols - 1)]

    def around(self, points: Array, reach: int = 0) -> tuple[Array, Array]:
        """Lowest and highest ground at the corners of each point's cell, and `reach` cells beyond."""
        rows, cols = self.ground.shape
        x, y = np.floor(points[:, :2] / self.cell).astype(int).T
        offsets = range(-reach, reach + 2)
        columns = [(x + d) % (cols - 1) if self.meta["wrap_x"] else (x + d).clip(0, cols - 1) for d in offsets]
        near = np.array([self.ground[(y + d).clip(0, rows - 1), c] for d in offsets for c in columns])
        return near.min(0), near.max(0)

    def lake_map(self, kind: str = "lakes") -> Array:
        """At each vertex, the place of its lake (or basin) in the list, from 1; 0 elsewhere."""
        picture = Image.new("I", self.ground.shape[::-1])
        for number, lake in enumerate(self.json("water.json").get(kind, []), 1):
            for shift in (-self.extent[0], 0, self.extent[0]) if self.meta["wrap_x"] else (0,):
                outline = (self.line(lake["outline"]) + (shift, 0)) / self.cell
                ImageDraw.Draw(picture).polygon(outline.round().ravel().tolist(), fill=number, outline=number)
        return np.asarray(picture)

    def filled(self) -> Array:
        """The ground with every hollow filled to its spill point. A seam is no outlet."""
        cols = self.ground.shape[1]
        margin = cols // 2 if self.meta["wrap_x"] else 0
        dem = tt.GridObject()
        wide = self.ground[:, np.arange(-margin, cols + margin) % (cols - 1)] if margin else self.ground
        dem.z, dem.cellsize = np.ascontiguousarray(wide, np.float32), self.cell
        outlets = np.pad(wide[1:-1, 1:-1] <= 0, 1, constant_values=True).astype(np.uint8, order="C")
        return dem.fillsinks(bc=outlets).z[:, margin : margin + cols]

    def distance(self, point: Array, points: Any) -> float:
        """From a point to a polyline, the short way round a wrapping map."""
        shifts = (-self.extent[0], 0, self.extent[0]) if self.meta["wrap_x"] else (0,)
        line = shapely.LineString(self.line(points)[:, :2])
        return min(line.distance(shapely.Point(point[0] + shift, point[1])) for shift in shifts)


def landscape(bake: Bake) -> Findings:
    meta, unreal = bake.meta, bake.meta["unreal"]
    quads, sections = unreal["quads_per_section"], unreal["sections_per_side"]
    size = [n * quads * sections + 1 for n in unreal["components"]]
    legal = quads in (7, 15, 31, 63, 127, 255) and sections in (1, 2)
    stated = [meta["width"], meta["height"]]
    yield legal and size == stated == list(bake.codes.shape[::-1]), f"size {stated}, layout gives {size}"
    yield bool(np.allclose(unreal["scale"][:2], bake.cell * 100, rtol=1e-5)), "XY scale is the cell in cm"
    low, high = bake.ground.min(), bake.ground.max()
    error = max(abs(low - meta["min_m"]), abs(high - meta["max_m"]))
    yield error <= bake.step + 1e-3, f"Unreal would show {low:.2f} to {high:.2f} m, {error:.3f} m off"
    used = np.ptp(bake.codes) / 65535
    # A window shares the whole world's range.
    is_window = tomllib.loads((bake.folder / "recipe.toml").read_text(encoding="utf-8")).get("cell_m", 0) > 0
    yield bake.codes.dtype == np.uint16 and (is_window or used >= 0.5), f"{used:.0%} of the 16-bit range is used"
    if meta["wrap_x"]:
        yield bool((bake.codes[:, 0] == bake.codes[:, -1]).all()), "the last column repeats the first"


def layers(bake: Bake) -> Findings:
    weights = [bake.image(layer["file"]) for layer in bake.meta["layers"]]
    formed = all(w.dtype == np.uint8 and w.shape == bake.codes.shape for w in weights)
    whole = formed and bool(np.all(sum(w.astype(np.int32) for w in weights) == 255))
    yield whole, f"{len(weights)} 8-bit layers sum to 255 at every vertex"


def tiles(bake: Bake) -> Findings:
    count = len(list(bake.folder.glob("tiles/height_x*_y0.png")))
    yield count > 1 and all((n - 1) % count == 0 for n in bake.codes.shape), f"{count} tiles a side"
    rows, cols = ((n - 1) // max(count, 1) for n in bake.codes.shape)
    for name, file in [("height", "height.png")] + [(v["name"], v["file"]) for v in bake.meta["layers"]]:
        whole = bake.image(file)
        same = all(
            np.array_equal(
                bake.image(f"tiles/{name}_x{x}_y{y}.png"),
                whole[y * rows : (y + 1) * rows + 1, x * cols : (x + 1) * cols + 1],
            )
            for x in range(count)
            for y in range(count)
        )
        yield same, f"{name} tiles equal the whole map and share their edges"


def reaches_its_end(bake: Bake, river: Any, water: Any) -> bool:
    mouth = np.array(river["points"][-1], float)
    near = 2 * bake.cell + mouth[3]
    if river["ends_in"] == "sea":
        return bool(bake.around(mouth[None], reach=2)[0][0] <= bake.step and abs(mouth[2]) <= 1)
    if river["ends_in"] == "sink":
        return bool(bake.sample(bake.image("masks/moisture.png"), mouth[None])[0] < 100)
    if river["ends_in"] == "edge":
        gaps = np.minimum(mouth[:2], bake.extent - mouth[:2])
        return bool((gaps[1] if bake.meta["wrap_x"] else gaps.min()) <= near)
    target = {v["id"]: v for v in water[river["ends_in"] + "s"]}.get(river["into"], river)
    if "outline" in target:
        shore = target["outline"] + target["outline"][:1]
        return bool(bake.distance(mouth, shore) <= near and abs(mouth[2] - target["level_m"]) <= 1)
    return target is not river and bake.distance(mouth, target["points"]) <= near


def out_of_bed(bake: Bake, river: Array) -> Array:
    """For each row: is the water under the ground, the bed over it, or the water over both banks?"""
    _, _, surface, width, depth = river.T
    east, south, fall = np.gradient(river[:, :3], axis=0).T
    slack = 0.5 + bake.step + np.abs(fall)  # a steep bed can be no truer than its fall over one cell
    aside = np.c_[-south, east] * ((width / 2 + bake.cell) / np.maximum(np.hypot(east, south), 1e-9))[:, None]
    bank = np.maximum(*(bake.around(river[:, :2] + side * aside)[1] for side in (-1, 1)))
    low, high = bake.around(river)
    return (surface < low - bake.step) | (surface - depth > high + slack) | (surface > bank + slack)


def rivers(bake: Bake, found: Any) -> Findings:
    lines = [bake.line(river["points"]) for river in found["rivers"]]
    formed = all(np.isfinite(r).all() and (r[:, 3:] > 0).all() and np.ptp(r[:, :2], axis=0).any() for r in lines)
    yield formed and len(lines) > 0, f"{len(lines)} rivers, each with a length, a width and a depth"
    if not (formed and lines):
        return
    rising = sum(bool((np.diff(r[:, 2]) > 1e-3).any()) for r in lines)
    yield rising == 0, f"{rising} rivers run uphill"
    lost = sum(not reaches_its_end(bake, river, found) for river in found["rivers"])
    yield lost == 0, f"{lost} rivers miss the place or the level where they say they end"
    lines = [along(r, bake.cell) for r in lines]
    trunks = [r[np.hypot(*(r - r[-1])[:, :2].T) > 2 * bake.cell + r[-1, 3], :2] for r in lines]  # less the mouths
    for i, river in enumerate(found["rivers"]):
        if river.get("from") is not None:  # and a branch's head
            trunks[i] = trunks[i][np.hypot(*(trunks[i] - lines[i][0, :2]).T) > 2 * bake.cell + 2 * lines[i][:, 3].max()]
    shapes = np.array([shapely.LineString(t) for t in trunks if len(t) > 1], object)
    crossings = shapely.STRtree(shapes).query(shapes, "crosses").shape[1] // 2
    yield crossings == 0, f"{crossings} pairs of rivers cross"
    off = [out_of_bed(bake, r) for r in lines]
    share, mostly = np.concatenate(off).mean(), sum(len(v) > 4 and v.mean() > 0.5 for v in off)
    yield share <= 0.01 and not mostly, f"{share:.1%} of river length is buried or floats; {mostly} rivers mostly"


def water(bake: Bake) -> Findings:
    found, filled, lakes = bake.json("water.json"), bake.filled(), bake.lake_map()
    yield from rivers(bake, found)
    if found["lakes"]:
        shore = np.array([[x, y, lake["level_m"]] for lake in found["lakes"] for x, y in lake["outline"]])
        low, high = bake.around(shore, reach=1)
        off = np.mean((shore[:, 2] < low - bake.step) | (shore[:, 2] > high + bake.step))
        yield off <= 0.02, f"{off:.1%} of the outlines of {len(found['lakes'])} lakes are off the waterline"
        leaking = 0
        sources = [np.array(river["points"][0], float) for river in found["rivers"]]
        for number, lake in enumerate(found["lakes"], 1):  # an outlet's bed lies its depth below the lake
            beds = [s[4] for s in sources if bake.distance(s, lake["outline"]) <= 2 * bake.cell + s[3]]
            spill = np.median(filled[lakes == number])
            leaking += lake["level_m"] - spill > max(beds, default=0) + 1 + bake.step
        yield leaking == 0, f"{leaking} lakes stand above their spill point"
    meant = (lakes > 0) | (bake.lake_map("basins") > 0)
    hollow = np.mean(((filled - bake.ground > 0.5 + bake.step) & ~meant)[bake.ground > 0])
    # Real surveys have small dips too.
    yield hollow <= 0.005, f"{hollow:.2%} of the land lies over 0.5 m deep in a hollow that is no lake or basin"


def along(line: Array, spacing: float) -> Array:
    """A polyline's rows at even steps, so that a sparse spline is judged between its points too."""
    run = np.concatenate([[0], np.hypot(*np.diff(line[:, :2], axis=0).T).cumsum()])
    at = np.append(np.arange(0, run[-1], spacing), run[-1])
    return np.array([np.interp(at, run, column) for column in line.T]).T


def atlas(bake: Bake) -> Findings:
    found = bake.json("atlas.json")
    regions = {region["id"]: region for region in found["regions"]}
    area, extent = sum(region["area_km2"] for region in regions.values()), bake.extent.prod() / 1e6
    yield abs(area / extent - 1) < 0.005, f"{len(regions)} regions cover {area:.1f} of {extent:.1f} km2"
    mutual = all(key in regions[n]["neighbours"] for key, r in regions.items() for n in r["neighbours"])
    yield mutual and all(r["neighbours"] for r in regions.values()), "each region has neighbours, and they are mutual"
    error = max(abs(sum(map(abs, r["land_use_km2"].values())) / r["area_km2"] - 1) for r in regions.values())
    yield error < 0.001, f"land uses add up to each region's area, within {error:.2%}"
    names = [town["name"] for town in found["settlements"]]
    yield len(set(names)) == len(names) > 1, f"{len(names)} settlements, {len(set(names))} names"
    wet = (bake.ground <= 0) | (bake.lake_map() > 0)
    if names:
        sites = np.array([[town["x_m"], town["y_m"]] for town in found["settlements"]], float)
        low, high = bake.around(sites)
        outside = ((sites < 0) | (sites > bake.extent)).any(1)
        bad = outside | bake.sample(wet, sites) | (high - np.maximum(low, 0) > 0.3 * bake.cell)
        yield not bad.any(), f"{bad.sum()} settlements stand off the map, in water or on a steep slope"
    roads = [along(bake.line(road["points"]), bake.cell) for road in found["roads"]]
    sunk = bake.sample(wet, np.concatenate(roads)).mean() if roads else 0
    yield len(roads) > 0 and sunk <= 0.05, f"{len(roads)} roads, {sunk:.1%} of their length in the sea or a lake"


def realism(bake: Bake) -> Findings:
    """Limits hold five real mountain maps at 30 to 100 m a cell. They catch faults; they prove no beauty."""
    stride = max(1, min(round(30 / bake.cell), min(bake.ground.shape) // 250))
    ground, cell = bake.ground[::stride, ::stride], bake.cell * stride
    stats = measure(ground, cell, 0.0)
    # Leave out the lowest third of the land: a few nearly level reaches on a plain would swing the fit.
    stats["concavity"] = measure(ground, cell, float(np.percentile(ground[ground > 0], 33)))["concavity"]
    for name, low, high in (
        ("straight_reach_share", 0, 0.06),
        ("channel_cos4", -0.13, 0.13),
        ("channel_cos8", -0.09, 0.09),
        ("aspect_cos4", -0.09, 0.09),
        ("concavity", 0.22, 0.85),
    ):
        value = stats[name]
        yield value is not None and low <= value <= high, f"{name} {value} (from {low} to {high})"


def same_world(bake: Bake, other: Bake) -> Findings:
    size = min(bake.ground.shape, other.ground.shape)[::-1]
    a, b = (
        np.asarray(Image.fromarray(v.ground.astype("f4")).resize(size, Image.Resampling.BOX)) for v in (bake, other)
    )
    overlap = ((a > 0) & (b > 0)).sum() / ((a > 0) | (b > 0)).sum()
    yield overlap >= 0.95, f"land overlaps by {overlap:.1%}"
    error = np.abs(a - b)[a > 0].mean() / np.ptp(a[a > 0])
    yield error <= 0.03, f"heights differ by {error:.1%} of the relief on average"


OPTIONAL: dict[str, Callable[[Bake], Findings]] = {f.__name__: f for f in (tiles, water, atlas, realism)}


def guarded(run: Findings) -> Findings:
    """A missing file or a malformed field is a finding, and the other checks still run."""
    try:
        yield from run
    except (OSError, LookupError, ValueError, shapely.errors.ShapelyError) as error:
        yield False, f"a check could not finish: {error!r}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checks", nargs="*", help=", ".join(OPTIONAL))
    parser.add_argument("--same-world", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    if unknown := set(args.checks) - set(OPTIONAL):
        parser.error(f"no such check: {', '.join(sorted(unknown))}")
    bake = Bake(args.folder)
    runs = [check(bake) for check in (landscape, layers, *(OPTIONAL[name] for name in args.checks))]
    if args.same_world:
        runs.append(same_world(bake, Bake(args.same_world)))
    findings = [finding for run in runs for finding in guarded(run)]
    for holds, text in sorted(findings, key=lambda finding: not finding[0]):
        print("ok   " if holds else "SHORT", text)
    return int(not all(holds for holds, _ in findings))


if __name__ == "__main__":
    sys.exit(main())
