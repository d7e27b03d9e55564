#!/usr/bin/env python3
"""Sets validate's misses among the planted bugs beside those of pixelmatch, idiff and FLIP, as Markdown.

Each tool compares a frame with the golden, and gives two scores. Its limits are tuned scene by scene: the
largest scores of the honest drivers, plus a tenth. One driver at a time is left out of the tuning, to count
false alarms on it. A bug is caught if any scene fails. The tools come from
`npm install --prefix DIR pixelmatch` and Debian's openimageio-tools.
"""
import argparse
import json
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MARGIN = 1.1
Pair = tuple[Path, Path]
Scores = tuple[float, float]

# The pixels that differ at the default threshold, and at one low enough to see a few codes.
PIXELMATCH = """
import fs from "fs"; import {PNG} from "pngjs"; import pixelmatch from "pixelmatch";
const read = path => PNG.sync.read(fs.readFileSync(path));
console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(pair => {
  const [a, b] = pair.map(read);
  return [0.1, 0.01].map(threshold => pixelmatch(a.data, b.data, null, a.width, a.height, {threshold}));
})));
"""


@dataclass(frozen=True)
class Run:
    scene: str
    image: str
    outside_pixels: int
    moved_codes: float


def output_of(command: list[str | Path]) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout


def pixelmatch_scores(pairs: list[Pair], npm_prefix: Path) -> list[Scores]:
    paths = json.dumps([[str(path.resolve()) for path in pair] for pair in pairs])
    done = subprocess.run(["node", "--input-type=module", "-e", PIXELMATCH], input=paths, cwd=npm_prefix,
                          capture_output=True, text=True, check=True)
    return [(usual, fine) for usual, fine in json.loads(done.stdout)]


def idiff_scores(pair: Pair) -> Scores:
    """What -hardfail and -failpercent limit: the largest error, and the pixels more than a code off."""
    text = output_of(["idiff", "-v", "-fail", "0.006", "-warn", "0.006", *pair])
    largest = re.search(r"Max error\s*= ([\d.e+-]+)", text)
    count = re.search(r"(\d+) pixels .* over 0.006", text)
    if not largest or not count:
        raise SystemExit(f"idiff gave no figures for {pair[1]}: {text}")
    return float(largest[1]), float(count[1])


def flip_scores(pair: Pair, assay: Path) -> Scores:
    report = json.loads(output_of([assay, "compare", *pair, "--metric", "flip", "--threads", "1", "--json"]))
    return report["flip_mean"], report["flip_max"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("planted", type=Path, help="what plant_bugs wrote")
    parser.add_argument("--golden", type=Path, required=True, help="a folder of PNGs from `assay render`")
    parser.add_argument("--honest", nargs="+", type=Path, required=True, help="the same from other drivers")
    parser.add_argument("--npm-prefix", type=Path, required=True)
    parser.add_argument("--assay", type=Path, default=Path("build/assay"))
    arguments = parser.parse_args()

    results = json.loads((arguments.planted / "results.json").read_text())
    bugs = {bug["name"]: [Run(**run) for run in bug["runs"]] for bug in results["bugs"]}
    drivers: dict[str, Path] = {results["device"]: arguments.planted / "honest"}
    drivers.update({folder.name: folder for folder in arguments.honest})
    scenes = sorted(path.stem for path in (arguments.planted / "honest").iterdir())
    frames = sorted({folder / f"{scene}.png" for folder in drivers.values() for scene in scenes}
                    | {arguments.planted / run.image for runs in bugs.values() for run in runs})
    pairs = [(arguments.golden / frame.name, frame) for frame in frames]
    tools = {"pixelmatch": dict(zip(frames, pixelmatch_scores(pairs, arguments.npm_prefix))),
             "idiff": {pair[1]: idiff_scores(pair) for pair in pairs},
             "FLIP": {pair[1]: flip_scores(pair, arguments.assay) for pair in pairs}}

    def fails(tool: str, left_out: str, frame: Path) -> bool:
        honest = [tools[tool][folder / frame.name] for name, folder in drivers.items() if name != left_out]
        return any(tools[tool][frame][i] > MARGIN * max(scores[i] for scores in honest) for i in range(2))

    def missed_by(caught: Callable[[Run], bool]) -> list[str]:
        return [name for name, runs in bugs.items() if not any(map(caught, runs))]

    def tool_misses(tool: str, left_out: str) -> list[str]:
        # A scene that fails without the bug says nothing about it.
        return missed_by(lambda run: fails(tool, left_out, arguments.planted / run.image)
                         and not fails(tool, left_out, arguments.planted / "honest" / f"{run.scene}.png"))

    moved = {name: max((run.moved_codes for run in runs), default=0) for name, runs in bugs.items()}
    visible = [name for name in bugs if moved[name] >= 2]
    misses = {"validate": missed_by(lambda run: run.outside_pixels > 0)}
    print(f"{len(bugs)} bugs on {results['device']}; {len(visible)} move a pixel by 2 codes or more.\n")
    print(f"| Tool | Left out | Bugs missed | Of the {len(visible)} | False alarms in {len(scenes)} scenes |")
    print("|---|---|---|---|---|")
    print(f"| validate | | {len(misses['validate'])} | {len(set(misses['validate']) & set(visible))} | 0 |")
    for tool in tools:
        misses[tool] = tool_misses(tool, results["device"])
        for name, folder in drivers.items():
            missed = tool_misses(tool, name)
            alarms = sum(fails(tool, name, folder / f"{scene}.png") for scene in scenes)
            print(f"| {tool} | {name} | {len(missed)} | {len(set(missed) & set(visible))} | {alarms} |")
    print(f"\n| Bug | Most codes moved | {' | '.join(misses)} |\n|---|---|{'---|' * len(misses)}")
    for name in bugs:
        if any(name in missed for missed in misses.values()):
            marks = " | ".join("missed" if name in missed else "" for missed in misses.values())
            print(f"| {name} | {moved[name]:.0f} | {marks} |")


if __name__ == "__main__":
    main()
