"""Reads each report as its reader would: with a JSON parser, an XML parser, and headless Chromium."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import CHROMIUM, Browser

PROGRAM = os.environ.get("ASSAY_PROGRAM", "build/assay")
MARKUP = "a<img src=x onerror=\"window.ran=1\">&amp; '<!--<script>]]> {0} é"
# A control character, and a byte that is not UTF-8.
UNPRINTABLE = "b\x1b[2J" + os.fsdecode(b"\xff")
FIRST = "document.querySelector('details')"
CANVAS = f"{FIRST}.querySelector('canvas')"


def scene(color: str, pixel_format: str) -> str:
    return (f'size = [64, 32]\n[image.paint]\nformat = "rgba32f"\nsolid = {color}\n[image.frame]\n'
            f'format = "{pixel_format}"\n[[pass]]\nstage = "copy"\nsource = "paint"\ntarget = "frame"\n')


class Reports(unittest.TestCase):
    folder: Path
    text: str

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        (cls.folder / "scenes").mkdir()
        cls.write_scenes("[0.8, 0.2, 0, 0.004]")
        cls.check("--update")
        cls.write_scenes("[0, 0.4, 1, 1]")
        cls.text = cls.check("--html", "report.html", "--junit", "report.xml", "--json-file", "report.json")

    @classmethod
    def write_scenes(cls, color: str) -> None:
        scenes = {"0 passes": scene("[1, 1, 1]", "rgba8"), MARKUP: scene(color, "rgba8"),
                  UNPRINTABLE: scene(color, "rgba16"), "half": scene(color, "rgba16f"),
                  "single": scene(color, "rgba32f")}
        for name, text in scenes.items():
            (cls.folder / "scenes" / f"{name}.toml").write_text(text)

    @classmethod
    def check(cls, *options: str) -> str:
        command = [os.path.abspath(PROGRAM), "check", "scenes", "--references", "goldens", *options]
        return subprocess.run(command, cwd=cls.folder, stdout=subprocess.PIPE, encoding="utf-8").stdout

    def test_text_has_the_name_and_no_control_character(self) -> None:
        self.assertIn(f"FAIL {MARKUP}:", self.text)
        self.assertNotIn("\x1b", self.text)

    def test_json(self) -> None:
        report = json.loads((self.folder / "report.json").read_bytes())
        self.assertEqual((report["passed"], report["failed"]), (1, 4))
        self.assertEqual(report["results"][0]["name"], MARKUP)

    def test_junit(self) -> None:
        suite = ElementTree.parse(self.folder / "report.xml").getroot()[0]
        self.assertEqual((suite.get("tests"), suite.get("failures"), suite.get("errors")), ("5", "4", "0"))
        self.assertEqual(suite[0].get("name"), MARKUP)
        self.assertIn("--update", suite[0].findtext("failure", ""))
        self.assertIsNone(suite[4].find("failure"))

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_page(self) -> None:
        page = Browser(self.folder / "profile")
        self.addCleanup(page.close)
        page.open(self.folder / "report.html")
        page.wait_for(CANVAS)
        self.check_names(page)
        self.check_views(page)
        self.check_values(page)
        self.assertEqual(page.problems(), [])

    def check_names(self, page: Browser) -> None:
        names = page.value("[...document.querySelectorAll('h2')].map(h => h.textContent)")
        self.assertEqual((names[0], names[-1]), (MARKUP, "0 passes"))
        self.assertFalse(page.value("Boolean(window.ran || document.querySelector('img'))"))

    def check_views(self, page: Browser) -> None:
        reference, candidate = "204,51,0,255", "0,102,255,255"

        def press(label: str) -> None:
            page.value(f"[...{FIRST}.querySelectorAll('button')].find(b => b.textContent === '{label}').click()")

        def color_at(share: float, canvas: str = CANVAS) -> str:
            return f"(c => c.getContext('2d').getImageData(c.width * {share}, 200, 1, 1).data.join())({canvas})"

        self.assertEqual(page.value(color_at(0.5)), reference)
        self.assertEqual(page.value(color_at(0.5, f"{FIRST}.querySelectorAll('canvas')[1]")), candidate)
        press("Slider")
        self.assertEqual((page.value(color_at(0.4)), page.value(color_at(0.6))), (reference, candidate))
        box = page.value(f"{CANVAS}.getBoundingClientRect().toJSON()")
        for action, share in (("Pressed", 0.5), ("Moved", 0.7), ("Released", 0.7)):
            page.mouse(action, box["x"] + share * box["width"], box["y"] + 50, button="left", buttons=1)
        page.wait_for(f"{color_at(0.6)} === '{reference}'")
        press("Flicker")
        for color in (candidate, reference):
            page.wait_for(f"{color_at(0.5)} === '{color}'")
        press("Heat map")
        self.assertEqual(page.value(color_at(0.5)), "255,255,165,255")
        press("Worst pixel")
        page.mouse("Moved", box["x"] + box["width"] / 2 + 3 * 64, box["y"] + 50)
        page.wait_for(f"{FIRST}.querySelector('th').textContent.startsWith('Pixel 3,')")
        press("Worst pixel")

    def check_values(self, page: Browser) -> None:
        """A nearly transparent pixel must keep its colour, and each depth all its digits."""
        expected = [["204", "51", "0", "1"], ["52428", "13107", "0", "262"],
                    ["0.7998047", "0.19995117", "0", "0.0039978027"], ["0.8", "0.2", "0", "0.004"]]
        for index, values in enumerate(expected):
            result = f"document.querySelectorAll('details')[{index}]"
            page.value(f"{result}.scrollIntoView()")
            page.wait_for(f"{result}.querySelector('td')")
            cells = page.value(f"[...{result}.querySelectorAll('td')].map(cell => cell.textContent)")
            self.assertEqual(cells[:4], values)


if __name__ == "__main__":
    unittest.main()
