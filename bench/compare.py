#!/usr/bin/python3
"""Times `assay compare` beside odiff, pixelmatch and idiff on 4K PNG pairs: whole processes, interleaved.

The peers come from `npm install --prefix DIR odiff-bin pixelmatch` and Debian's openimageio-tools.
Each is told to be exact and to write no picture.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def quietly(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True)


def make_pairs(assay: Path, scene: Path, folder: Path) -> dict[str, tuple[Path, Path]]:
    """Candidates are saved by libpng with its usual settings, as an engine's screenshots are."""
    golden = folder / "golden.png"
    quietly(assay, "render", scene, "--size", "3840x2160", "-o", golden)
    edits: dict[str, list[str]] = {"equal": [], "one patch": ["--fill:color=1,0,1", "200x200+900+700"],
                                   "every pixel": ["--addc", "0.02"]}
    pairs = {}
    for name, edit in edits.items():
        pairs[name] = (golden, folder / f"{name}.png")
        quietly("oiiotool", golden, *edit, "-d", "uint8", "-o", pairs[name][1])
    return pairs


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_once(command: list[str | Path], should_pass: bool) -> tuple[float, float]:
    """Milliseconds on the clock, and of CPU time."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    done = subprocess.run(command, capture_output=True)
    if (done.returncode == 0) != should_pass:
        raise SystemExit(f"wrong verdict from {command}: {done.stdout!r} {done.stderr!r}")
    return 1000 * (time.perf_counter() - wall), 1000 * (cpu_seconds() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("npm_prefix", type=Path, help="the DIR above")
    parser.add_argument("--assay", type=Path, default=ROOT / "build/assay")
    parser.add_argument("--scene", type=Path, default=ROOT / "scenes/showcase_space_battle.toml")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    modules = options.npm_prefix / "node_modules"
    tools: dict[str, list[str | Path]] = {
        "assay": [options.assay, "compare", "{0}", "{1}"],
        "odiff": [next(modules.glob("@odiff/*/odiff")), "{0}", "{1}", "--threshold=0"],
        "pixelmatch": ["node", modules / "pixelmatch/bin/pixelmatch", "{0}", "{1}", "", "0", "true"],
        "idiff": ["idiff", "{0}", "{1}"]}

    print("Median ms on the clock (and of CPU time), then Assay's time over that tool's.\n")
    print(f"| Pair | {' | '.join(tools)} |\n{'|---' * (len(tools) + 1)}|")
    with tempfile.TemporaryDirectory() as folder:
        for name, pair in make_pairs(options.assay, options.scene, Path(folder)).items():
            commands: list[list[str | Path]] = [
                [word.format(*pair) if isinstance(word, str) else word for word in words]
                for words in tools.values()]
            rounds = [[time_once(command, name == "equal") for command in commands]
                      for _ in range(options.runs)]
            medians = [[statistics.median(kind) for kind in zip(*runs)] for runs in zip(*rounds)]
            cells = [f"{wall:.0f} ({cpu:.0f})" + (f", {medians[0][0] / wall:.2f}×" if index else "")
                     for index, (wall, cpu) in enumerate(medians)]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
