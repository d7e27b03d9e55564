#!/usr/bin/env python3
"""Times whole commands, and how time and memory grow with threads and with the size of a scene."""
import argparse
import itertools
import json
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import workloads
from workloads import FULL_HD, ROOT

SHOWCASES = sorted((ROOT / "scenes").glob("showcase*.toml"))


@dataclass(frozen=True)
class Cost:
    ms: float
    busy_cores: float
    megabytes: float


@dataclass(frozen=True)
class Runner:
    assay: Path
    lavapipe: str
    folder: Path
    cores: list[int]
    rounds: int

    def start(self, words: list[str | Path], threads: int) -> "subprocess.Popen[bytes]":
        os.sched_setaffinity(0, self.cores[:threads])
        environment = os.environ | {"VK_ICD_FILENAMES": self.lavapipe, "LP_NUM_THREADS": str(threads)}
        return subprocess.Popen([self.assay, *words], env=environment, stdout=subprocess.PIPE)

    def once(self, words: list[str | Path], threads: int) -> tuple[Cost, bytes]:
        began = time.perf_counter()
        with self.start(words, threads) as process:
            output = process.stdout.read() if process.stdout else b""
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status != 0:
            raise SystemExit(f"failed: {words}")
        return Cost(1000 * seconds, (usage.ru_utime + usage.ru_stime) / seconds, usage.ru_maxrss / 1024), output

    def whole(self, *words: str | Path, threads: int = 2) -> Cost:
        return min((self.once(list(words), threads)[0] for _ in range(self.rounds)), key=lambda cost: cost.ms)

    def frame_ms(self, scene: Path, size: str, threads: int = 2) -> float:
        words: list[str | Path] = ["bench", scene, "--size", size, "--json", "--seconds", "0.2"]
        return min(float(json.loads(self.once(words, threads)[1])["median_ms"]) for _ in range(self.rounds))


def against_lavapipe(run: Runner) -> None:
    small = [ROOT / "scenes" / f"{name}.toml" for name in ("shockwave_ring", "beams_curved", "mesh_shapes")]
    for scene, size in [(scene, FULL_HD) for scene in SHOWCASES] + [(scene, "256x256") for scene in small]:
        words: list[str | Path] = ["render", scene, "--size", size, "-o", run.folder / "out.png"]
        ours, theirs = run.whole(*words).ms, run.whole(*words, "--backend", "vulkan").ms
        print(f"render {scene.stem} {size}: {ours:.1f} ms, {ours / theirs:.2f} of lavapipe's {theirs:.1f} ms")


def each_command(run: Runner) -> None:
    scene, out = SHOWCASES[-1], run.folder
    many = workloads.random_scenes(out, 1, 200)[0].parent
    sized: list[str | Path] = [scene, "--size", FULL_HD]
    commands: dict[str, list[str | Path]] = {
        "render to PNG": ["render", *sized, "-o", out / "a.png"],
        "render to EXR": ["render", *sized, "-o", out / "a.exr"],
        "render 6 frames": ["render", *sized, "--frames", "0:5", "-o", out / "frames" / "a.png"],
        "render 60 frames": ["render", *sized, "--frames", "0:59", "-o", out / "frames" / "a.png"],
        "check --update, 200 scenes": ["check", many, "--references", out / "goldens", "--update"],
        "check, 200 scenes": ["check", many, "--references", out / "goldens"],
        "compare": ["compare", out / "a.png", out / "a.png"],
        "validate --candidate": ["validate", *sized, "--candidate", out / "a.png"],
        "trace": ["trace", *sized, "--pixel", "960,540"],
        "scan": ["scan", *sized],
    }
    for name, words in commands.items():
        cost = run.once(words, 2)[0] if "frames" in name or "update" in name else run.whole(*words)
        print(f"{name}: {cost.ms:.0f} ms, {cost.busy_cores:.2f} of 2 cores busy")


def threads(run: Runner) -> None:
    """The ceiling is what the machine gives to separate one-thread processes, which share nothing."""
    for scene in SHOWCASES:
        alone = run.frame_ms(scene, "3840x2160", 1)
        print(f"{scene.stem} at 4K: {alone:.1f} ms on one thread")
        for count in (count for count in (2, 16) if count <= len(run.cores)):
            gain = alone / run.frame_ms(scene, "3840x2160", count)
            words: list[str | Path] = ["bench", scene, "--size", "3840x2160", "--json", "--runs", "3", "--threads", "1"]
            copies = [run.start(words, count) for _ in range(count)]
            ceiling = sum(alone / json.loads(copy.communicate()[0])["median_ms"] for copy in copies)
            print(f"  {count} threads: {gain:.2f} times as fast; ceiling {ceiling:.2f}")


def growth(run: Runner) -> None:
    def scene(name: str, text: str) -> Path:
        return workloads.write_scene(run.folder, name, text)

    pairs = {
        "pixels": ((SHOWCASES[-1], "1214x683"), (SHOWCASES[-1], "3840x2160")),
        "beams": ((scene("few", workloads.beams(count=100)), FULL_HD),
                  (scene("many", workloads.beams(count=1000)), FULL_HD)),
        "triangles": ((scene("coarse", workloads.terrain(708)), FULL_HD),
                      (scene("fine", workloads.terrain(2239)), FULL_HD)),
    }
    for name, (less, more) in pairs.items():
        print(f"10 times the {name}: {run.frame_ms(*more) / run.frame_ms(*less):.2f} times the time")


def declared_megabytes(run: Runner, words: list[str | Path]) -> int:
    """What the scene's images and meshes take: the least --max-memory that admits it."""
    limit = 1
    while True:
        done = subprocess.run([run.assay, *words, "--max-memory", f"{limit}M"], capture_output=True, text=True)
        needs = re.search(r"needs (\d+) (MiB|GiB)", done.stderr)
        if not needs:
            return limit
        limit = int(needs[1]) * (1024 if needs[2] == "GiB" else 1)


def memory(run: Runner) -> None:
    scenes = SHOWCASES + [workloads.write_scene(run.folder, "beams", workloads.beams(count=1000)),
                          workloads.write_scene(run.folder, "triangles", workloads.terrain(2239))]
    for scene, size in itertools.product(scenes, ("256x256", "3840x2160")):
        words: list[str | Path] = ["render", scene, "--size", size, "-o", run.folder / "out.png"]
        peak, declared = run.once(words, 2)[0].megabytes, declared_megabytes(run, words)
        print(f"{scene.stem} {size}: peak {peak:.0f} MB for {declared} MB of images and meshes; "
              f"the goal is {1.5 * declared + 50:.0f}")


def main() -> None:
    parts = {part.__name__: part for part in (against_lavapipe, each_command, threads, growth, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--assay", type=Path, default=ROOT / "build" / "assay")
    parser.add_argument("--lavapipe", default="/usr/share/vulkan/icd.d/lvp_icd.x86_64.json", metavar="MANIFEST")
    parser.add_argument("--rounds", type=int, default=3, help="the best of this many runs counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        run = Runner(options.assay, options.lavapipe, Path(folder), sorted(os.sched_getaffinity(0)), options.rounds)
        for name in options.only:
            parts[name](run)


if __name__ == "__main__":
    main()
