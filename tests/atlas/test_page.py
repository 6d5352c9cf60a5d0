#!/usr/bin/env python3
"""Use atlas.html in Chromium as a reader would.

    test_page.py LANDFORGE [SCREENSHOT_FOLDER]

Chromium is found on PATH, or in the variable CHROMIUM.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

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
}
SCREEN = """([x, y, width, height]) => {
    const box = document.getElementById("ground").getBoundingClientRect();
    return [box.left + box.width * x / width, box.top + box.height * y / height];
}"""


class AtlasPage(unittest.TestCase):
    folder: ClassVar[Path]
    browser: ClassVar[Browser]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, options in RECIPES.items():
            subprocess.run(
                [sys.argv[1], "bake", *options, "--quiet", "--out", cls.folder / name],
                check=True,
                stdout=subprocess.DEVNULL,
            )
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        cls.browser = cls.enterClassContext(sync_playwright()).chromium.launch(executable_path=chromium, args=FLAGS)
        cls.addClassCleanup(cls.browser.close)

    def open(self, name: str) -> Any:
        """Opens a copy of the page that has no other file beside it, and returns its atlas.json."""
        alone = Path(self.enterContext(tempfile.TemporaryDirectory())) / "atlas.html"
        shutil.copy(self.folder / name / "atlas.html", alone)
        self.page = self.enterContext(self.browser.new_page(viewport={"width": 1290, "height": 1000}, offline=True))
        faults: list[str] = []
        self.addCleanup(self.assertEqual, faults, [])
        self.page.on("pageerror", lambda error: faults.append(error.message))
        self.page.on("console", lambda message: faults.append(message.text))
        self.page.on("request", lambda request: None if request.url == alone.as_uri() else faults.append(request.url))
        self.page.goto(alone.as_uri())
        self.atlas = json.loads((self.folder / name / "atlas.json").read_text(encoding="utf-8"))
        return self.atlas

    def on_screen(self, x_m: float, y_m: float) -> list[float]:
        return list(self.page.evaluate(SCREEN, [x_m, y_m, *self.atlas["extent_m"]]))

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
        for name in RECIPES:
            atlas = self.open(name)
            for region in (atlas["regions"][k] for k in (411, 577, 800)):
                self.page.mouse.click(*self.on_screen(*region["centre"]))
                self.assertEqual(self.shown("#region h2"), [f"Region {region['id']}"])
                figures = dict(zip(self.shown("#region th"), self.shown("#region td"), strict=True))
                self.assertEqual(figures["Biome"], region["biome"])
                self.assertAlmostEqual(float(figures["Area"].split()[0]) / region["area_km2"], 1, delta=0.006)
            self.picture(f"{name} region")

    def test_names_stay_text(self) -> None:
        names = [peak["name"] for peak in self.open("wrapping")["peaks"]]
        self.assertTrue(names and all(name.startswith("<") for name in names) and "</script>" in "".join(names))
        labels = self.page.locator("#labels text.peak").all_text_contents()
        self.assertEqual([label.rsplit(" ", 2)[0] for label in labels], names)
        self.assertEqual(self.page.locator("b").count(), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
