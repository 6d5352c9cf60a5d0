#!/usr/bin/env python3
"""Use atlas.html in Chromium as a reader would.

    test_page.py LANDFORGE [SCREENSHOT_FOLDER]

Chromium is found on PATH, or in the variable CHROMIUM.
"""

import base64
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import unittest
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A name made from these starts with markup, whatever else it holds.
MARKUP = ", ".join(f"</script><b>{start}{end}&amp;" for start in ("al", "mor", "ken", "tor") for end in "aeiouy")
RECIPES = {
    "plain": ["--preset", "lowlands", "--size", "505"],
    "wrapping": ["--preset", "planet", "--size", "253x127", "--set", f"names.peaks={json.dumps(MARKUP)}"],
    "desert": ["--preset", "canyon", "--size", "127"],
    "large": ["--preset", "alpine", "--size", "2017"],
    "import": ["cone.toml"],
    "window": ["cone.toml", "--cell-m", "10", "--window", "2200", "700"],
}
# An island with nobody on it, whose top is the middle vertex.
CONE = """size = 127
atlas.settlements = 0
heightmap = {file = "cone.png", cell_m = 40, low_m = -600, high_m = 1778}
"""
DESKTOP = {"viewport": {"width": 1930, "height": 1000}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
# Where a vertex is on the screen: in the middle of its pixel of the ground's picture.
SCREEN = """([x, y, width, height]) => {
    const box = document.getElementById("ground").getBoundingClientRect();
    return [box.left + box.width * (x + 0.5) / width, box.top + box.height * (y + 0.5) / height];
}"""


def numbers(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in re.findall(r"-?\d[\d,]*\.?\d*", text)]


class AtlasPage(unittest.TestCase):
    folder: ClassVar[Path]
    browser: ClassVar[Browser]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "cone.toml").write_text(CONE)
        cone = 1 - np.hypot(*np.mgrid[-63:64, -63:64]) / 70
        Image.fromarray((65535 * cone.clip(0)).round().astype(np.uint16)).save(cls.folder / "cone.png")
        for name, options in RECIPES.items():
            subprocess.run(
                [Path(sys.argv[1]).resolve(), "bake", *options, "--quiet", "--out", cls.folder / name],
                check=True,
                cwd=cls.folder,
                stdout=subprocess.DEVNULL,
            )
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        cls.browser = cls.enterClassContext(sync_playwright()).chromium.launch(executable_path=chromium, args=FLAGS)
        cls.addClassCleanup(cls.browser.close)

    def open(self, name: str, device: Any = DESKTOP) -> Any:
        """Opens a copy of the page that has no other file beside it, and returns its atlas.json."""
        alone = Path(self.enterContext(tempfile.TemporaryDirectory())) / "atlas.html"
        shutil.copy(self.folder / name / "atlas.html", alone)
        self.page = self.enterContext(self.browser.new_page(**device, offline=True))
        faults: list[str] = []
        self.addCleanup(self.assertEqual, faults, [])
        self.page.on("pageerror", lambda error: faults.append(error.message))
        self.page.on("console", lambda message: faults.append(message.text))
        self.page.on("request", lambda request: None if request.url == alone.as_uri() else faults.append(request.url))
        self.page.goto(alone.as_uri())
        self.wait_until_ready()
        self.meta = json.loads((self.folder / name / "meta.json").read_text(encoding="utf-8"))
        codes = np.asarray(Image.open(self.folder / name / "height.png"), dtype=float)
        unreal = self.meta["unreal"]
        self.height_m = (unreal["location_cm"][2] + (codes - 32768) * unreal["scale"][2] / 128) / 100
        self.atlas = json.loads((self.folder / name / "atlas.json").read_text(encoding="utf-8"))
        return self.atlas

    def wait_until_ready(self) -> None:
        self.page.locator("h1:not(:empty)").wait_for()

    def on_screen(self, x_m: float, y_m: float) -> list[float]:
        cell_m = self.meta["cell_m"]
        return list(self.page.evaluate(SCREEN, [x_m / cell_m, y_m / cell_m, self.meta["width"], self.meta["height"]]))

    def vertex_m(self, column: int, row: int) -> list[float]:
        return [column * self.meta["cell_m"], row * self.meta["cell_m"]]

    def figures(self, part: str) -> dict[str, str]:
        return dict(zip(self.shown(f"{part} th"), self.shown(f"{part} td"), strict=True))

    def picked(self) -> list[list[float]]:
        return tomllib.loads(f"points_m = [{self.page.input_value('#recipe-point')}]")["points_m"]

    def map_pixels(self) -> Any:
        return np.asarray(Image.open(io.BytesIO(self.page.locator("#map").screenshot())).convert("RGB"), dtype=int)

    def hide_names(self) -> None:
        """A click is then never taken for one on a mark."""
        self.page.get_by_label("Names", exact=True).uncheck()

    def picture(self, name: str) -> bytes:
        path = Path(sys.argv[2]) / f"{name}.png" if len(sys.argv) > 2 else None
        return self.page.screenshot(path=path)

    def shown(self, selector: str) -> list[str]:
        return self.page.locator(selector).locator("visible=true").all_text_contents()

    def test_it_shows_towns_rivers_and_roads(self) -> None:
        atlas = self.open("plain")
        self.assertEqual(self.shown("#settlements bdi"), [town["name"] for town in atlas["settlements"]])
        self.assertIn(atlas["settlements"][0]["name"], self.shown("#labels text"))
        rivers = set(self.shown("#labels .river"))
        self.assertTrue(rivers and rivers <= {river["name"] for river in atlas["rivers"]})
        self.assertEqual(len(self.shown("#roads .surface")), len(atlas["roads"]))
        self.page.get_by_label("Roads", exact=True).uncheck()
        self.assertEqual(self.shown("#roads .surface"), [])

    def test_a_name_at_the_edge_of_the_view_is_whole(self) -> None:
        town = self.open("plain")["settlements"][0]
        self.page.locator("#settlements button").first.click()
        x, y = self.on_screen(town["x_m"], town["y_m"])
        view = self.page.locator("#map").bounding_box()
        assert view
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(view["x"] + 3, view["y"] + 3, steps=2)
        self.page.mouse.up()
        name = self.page.locator("#labels text").first.bounding_box()
        assert name
        for axis in "xy":
            self.assertTrue(0 <= name[axis] - view[axis] < 20, name)

    def test_each_overlay_has_its_own_picture_and_legend(self) -> None:
        self.open("plain")
        self.picture("map")
        pictures = {self.page.locator("#map").screenshot()}
        for name, entry in [
            ("Plates", "rift"),
            ("Rainfall", "500 mm a year"),
            ("Biomes", "taiga"),
            ("Land use", "farm"),
        ]:
            self.page.get_by_label(name, exact=True).check()
            self.assertIn(entry, self.shown("#legend li"))
            self.picture(name.lower())
            pictures.add(self.page.locator("#map").screenshot())
        self.assertEqual(len(pictures), 5)

    def test_zooming_keeps_the_point_under_the_pointer_and_dragging_moves_it(self) -> None:
        town = self.open("plain")["settlements"][0]
        x, y = map(round, self.on_screen(town["x_m"], town["y_m"]))
        corner = self.on_screen(0, 0)
        self.page.mouse.move(x, y)
        self.page.mouse.wheel(0, -600)
        self.page.wait_for_function(
            f"() => document.getElementById('ground').getBoundingClientRect().left < {corner[0] - 9}"
        )
        self.page.mouse.down()
        self.page.mouse.move(x + 40, y - 25, steps=2)
        self.page.mouse.up()
        for got, wanted in zip(self.on_screen(town["x_m"], town["y_m"]), (x + 40, y - 25), strict=True):
            self.assertAlmostEqual(got, wanted, delta=2)
        self.assertEqual(self.shown("#region h2"), [], "a drag is no click")
        self.picture("zoomed")
        self.page.get_by_label("Show the whole map").click()
        self.assertEqual(self.on_screen(0, 0), corner)

    def test_a_click_gives_the_figures_of_the_region_there(self) -> None:
        for name in ("plain", "wrapping"):
            atlas = self.open(name)
            self.hide_names()
            for region in (atlas["regions"][k] for k in (411, 577, 800)):
                self.page.mouse.click(*self.on_screen(*region["centre"]))
                self.assertEqual(self.shown("#region h2"), [f"Region {region['id']}"])
                figures = self.figures("#region")
                self.assertEqual(figures["Commonest biome"], region["biome"])
                self.assertAlmostEqual(numbers(figures["Mean height"])[0], region["height_m"], delta=0.5)
                self.assertAlmostEqual(float(figures["Area"].split()[0]) / region["area_km2"], 1, delta=0.006)
                self.page.keyboard.press("Escape")

    def test_pointing_shows_the_spot_in_metres_and_in_unreal_units(self) -> None:
        self.open("plain")
        for column, row in [(1, 503), (130, 77), (251, 380), (499, 3)]:
            self.page.mouse.move(*self.on_screen(*self.vertex_m(column, row)))
            metres, unreal = map(numbers, self.shown("#readout div"))
            wanted = [*self.vertex_m(column, row), self.height_m[row, column]]
            np.testing.assert_allclose(metres, wanted, atol=0.11)
            np.testing.assert_allclose(unreal, np.multiply(wanted, 100), atol=6)
        self.page.mouse.move(5, 500)
        self.assertEqual(self.shown("#readout"), [])

    def test_a_pick_is_copied_as_a_recipes_points_and_as_unreals_location(self) -> None:
        self.open("plain")
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.hide_names()
        line_m = [self.vertex_m(100, 400), self.vertex_m(200, 310), self.vertex_m(260, 330)]
        for point_m in [self.vertex_m(9, 9), *line_m]:
            self.page.mouse.click(*self.on_screen(*point_m))
            if point_m == line_m[0]:
                self.page.keyboard.down("Shift")
        self.page.keyboard.up("Shift")

        def clipboard() -> str:
            self.page.get_by_text("Copied.").wait_for()
            return self.page.evaluate("navigator.clipboard.readText()")

        self.page.keyboard.press("c")
        np.testing.assert_allclose(tomllib.loads(f"points_m = [{clipboard()}]")["points_m"], line_m, atol=0.11)
        self.picture("line")
        self.page.get_by_label("Copy for Unreal").click()
        location = re.fullmatch(r"\(X=(\S+),Y=(\S+),Z=(\S+)\)", clipboard())
        assert location
        wanted_m = [*line_m[-1], self.height_m[330, 260]]
        np.testing.assert_allclose([float(cm) / 100 for cm in location.groups()], wanted_m, atol=0.06)

    def test_a_window_gives_the_worlds_positions(self) -> None:
        self.open("window")
        self.page.mouse.click(*self.on_screen(400, 1200))
        np.testing.assert_allclose(self.picked(), [[2600, 1900]], atol=0.11)
        self.assertRegex(self.page.input_value("#unreal-point"), r"^\(X=40000,Y=120000,")
        self.assertEqual(self.shown("#summary"), ["1.26 × 1.26 km from [2200, 700] in its world, no settlements"])
        self.assertNotIn("Settlements", self.shown("h2"))

    def test_a_summit_and_the_sea_by_a_coast_have_their_own_heights(self) -> None:
        self.open("import")
        self.hide_names()
        sea = int(np.argmax(self.height_m[63] > 0)) - 1
        for column, height_m in [(63, 1778), (sea, self.height_m[63, sea])]:
            self.page.mouse.click(*self.on_screen(*self.vertex_m(column, 63)))
            shown_m, error_m = numbers(self.figures("#spot")["Height"])
            self.assertEqual(error_m, 0.05)
            self.assertAlmostEqual(shown_m, height_m, delta=0.1)
        self.assertLess(shown_m, 0)

    def test_a_large_page_is_light_and_its_heights_are_as_near_as_it_says(self) -> None:
        self.open("large")
        self.assertLessEqual((self.folder / "large" / "atlas.html").stat().st_size, 4_000_000)
        self.picture("large")
        self.hide_names()
        for column, row in np.random.default_rng(1).integers(1, 2016, (12, 2)).tolist():
            self.page.mouse.click(*self.on_screen(*self.vertex_m(column, row)))
            error_m = numbers(self.figures("#spot")["Height"])[1]
            z_m = numbers(self.page.input_value("#unreal-point").split("Z=")[1])[0] / 100
            self.assertLessEqual(error_m, 3)
            self.assertAlmostEqual(z_m, self.height_m[row, column], delta=error_m + 0.02)

    def test_a_click_on_a_mark_gives_its_town_or_its_peak(self) -> None:
        town = self.open("plain")["settlements"][0]
        x, y = self.on_screen(town["x_m"], town["y_m"])
        self.page.mouse.click(x + 2, y - 2)
        self.assertEqual(self.shown("#spot h2"), [town["name"]])
        figures = self.figures("#spot")
        self.assertEqual((figures["Kind"], figures["Population"]), (town["kind"], f"{town['population']:,}"))
        np.testing.assert_allclose(self.picked(), [[town["x_m"], town["y_m"]]], atol=0.06)
        self.picture("town")

        peak = self.open("import")["peaks"][0]
        x, y = self.on_screen(peak["x_m"], peak["y_m"])
        self.page.mouse.click(x + 2, y + 2)
        self.assertEqual(self.shown("#spot h2"), [peak["name"]])
        self.assertAlmostEqual(numbers(self.figures("#spot")["Height"])[0], peak["height_m"], delta=0.06)

    def test_land_use_has_only_the_colours_of_its_legend(self) -> None:
        self.open("desert")
        self.page.get_by_label("Land use", exact=True).check()
        self.picture("desert")
        swatches = self.page.locator("#legend .swatch").evaluate_all("all => all.map((one) => one.style.background)")
        legend = {name: tuple(numbers(rgb)) for name, rgb in zip(self.shown("#legend li"), swatches, strict=True)}
        url = self.page.locator("#overlay").get_attribute("href") or ""
        colors = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA").convert("RGB").getcolors()
        self.assertIn(legend["bare"], [color for _, color in colors])
        self.assertLessEqual({color for _, color in colors}, set(legend.values()))

    def test_the_keyboard_shows_its_focus_and_picks_the_middle(self) -> None:
        atlas = self.open("desert")
        before = self.map_pixels()
        self.page.keyboard.press("Tab")
        self.assertTrue((self.map_pixels()[1] != before[1]).any(axis=1).all(), "no ring along the top")
        self.page.evaluate("document.getElementById('labels').classList.add('hidden')")
        self.page.keyboard.press("Enter")
        middle_m = np.divide(atlas["extent_m"], 2)
        region = min(atlas["regions"], key=lambda region: np.linalg.norm(region["centre"] - middle_m))
        self.assertEqual(self.shown("#region h2"), [f"Region {region['id']}"])
        np.testing.assert_allclose(self.picked(), [middle_m], atol=0.5)
        self.picture("keyboard")

    def test_a_tap_on_a_phone_puts_the_figures_in_view(self) -> None:
        self.open("plain", PHONE)
        x, y = self.on_screen(*self.vertex_m(250, 480))
        self.page.touchscreen.tap(x, y)
        self.picture("phone")
        for part in ("#spot", "#points", "#region tr >> nth=1"):
            box = self.page.locator(part).bounding_box()
            assert box
            self.assertTrue(y < box["y"] and box["y"] + box["height"] <= PHONE["viewport"]["height"], (part, box))

    def test_the_controls_agree_with_the_map_after_going_back(self) -> None:
        self.open("desert")
        self.page.get_by_label("Biomes", exact=True).check()
        self.page.get_by_label("Regions", exact=True).check()
        self.page.goto("about:blank")
        self.page.go_back()
        self.wait_until_ready()
        for control, shape in [("Biomes", "#overlay"), ("Regions", "#regions")]:
            is_checked = self.page.get_by_label(control, exact=True).is_checked()
            self.assertEqual(self.page.locator(shape).is_visible(), is_checked, control)

    def test_a_double_click_in_a_fresh_list_picks_that_town(self) -> None:
        town = self.open("plain")["settlements"][1]
        button = self.page.locator("#settlements button").nth(1)
        box = button.bounding_box()
        assert box
        self.page.mouse.dblclick(box["x"] + 20, box["y"] + 8, delay=30)
        self.assertEqual((self.shown("#spot h2"), button.bounding_box()), ([town["name"]], box))

    def test_a_wrapping_map_goes_on_over_its_seam(self) -> None:
        width_m, height_m = self.open("wrapping", {"viewport": {"width": 1290, "height": 700}})["extent_m"]
        self.hide_names()
        self.page.get_by_label("Plates", exact=True).check()
        before = self.map_pixels()
        # Half way round, and then a lap and a half.
        for drags in (1, 2):
            for _ in range(drags):
                self.page.mouse.move(200, 350)
                self.page.mouse.down()
                self.page.mouse.move(700, 350, steps=2)
                self.page.mouse.up()
            self.picture("seam")
            difference = np.abs(self.map_pixels() - np.roll(before, 500, axis=1))[110:590]
            self.assertLess(difference.mean(axis=(0, 2)).max(), 8, "a column differs")
        self.page.mouse.click(490, 350)
        self.page.keyboard.down("Shift")
        self.page.mouse.click(510, 350)
        np.testing.assert_allclose(self.picked(), [[part * width_m, height_m / 2] for part in (0.99, 1.01)], atol=1)

    def test_an_import_says_that_it_has_no_plates(self) -> None:
        for name, has_plates in [("import", False), ("desert", True)]:
            self.open(name)
            self.page.get_by_label("Plates", exact=True).check()
            self.assertEqual(bool(self.shown("#legend li")), has_plates)
            self.assertEqual(self.page.get_by_text("has no plates").is_visible(), not has_plates)

    def test_names_stay_text(self) -> None:
        names = [peak["name"] for peak in self.open("wrapping")["peaks"]]
        self.assertTrue(names and all(name.startswith("<") for name in names) and "</script>" in "".join(names))
        labels = self.page.locator("#labels text.peak").all_text_contents()
        self.assertEqual([label.rsplit(" ", 2)[0] for label in labels], names)
        self.assertEqual(self.page.locator("b").count(), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
