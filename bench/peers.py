#!/usr/bin/env python3
"""Times warm frames on Assay's CPU path and on the software rasterizers, side by side.

Every contestant gets the same scene and cores, in turn, for several rounds; its best median counts. Shader
compilation and read-back are outside the times. A scene's peer is whichever rasterizer is fastest on it.
"""
import argparse
import contextlib
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from workloads import ROOT, Workload, workloads

DEBIAN_DRIVERS = [
    "lavapipe=/usr/share/vulkan/icd.d/lvp_icd.x86_64.json",
    "swiftshader=/usr/lib/chromium/vk_swiftshader_icd.json",
    "llvmpipe=/usr/share/glvnd/egl_vendor.d/50_mesa.json",
]


@dataclass(frozen=True)
class Contestant:
    name: str
    flags: list[str]
    environment: dict[str, str]

    @property
    def is_peer(self) -> bool:
        return "--backend" in self.flags


def peer(text: str) -> Contestant:
    name, path = text.split("=", 1)
    manifest = str(Path(path).resolve())
    if "egl_vendor" in manifest:
        environment = {"__EGL_VENDOR_LIBRARY_FILENAMES": manifest, "LIBGL_ALWAYS_SOFTWARE": "1"}
        return Contestant(name, ["--backend", "opengl"], environment)
    return Contestant(name, ["--backend", "vulkan"], {"VK_ICD_FILENAMES": manifest, "VK_DRIVER_FILES": manifest})


def median_ms(options: argparse.Namespace, contestant: Contestant, work: Workload) -> float:
    own = [] if contestant.is_peer else ["--profile", work.profile, "--threads", str(options.threads)]
    command = [options.assay, "bench", work.scene, "--json", "--size", work.size, "--seconds", str(options.seconds)]
    environment = os.environ | contestant.environment | {"LP_NUM_THREADS": str(options.threads)}
    run = subprocess.run(command + contestant.flags + own, env=environment, capture_output=True, text=True)
    if run.returncode != 0:
        if not contestant.is_peer:
            raise SystemExit(run.stderr)
        return float("inf")  # a driver may lack a format
    return float(json.loads(run.stdout)["median_ms"])


def race(options: argparse.Namespace, contestants: list[Contestant], work: Workload) -> dict[str, float]:
    best: dict[str, float] = {}
    for _ in range(options.rounds):
        for contestant in contestants:
            best[contestant.name] = min(best.get(contestant.name, float("inf")), median_ms(options, contestant, work))
    return best


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--assay", type=Path, default=ROOT / "build" / "assay", help="the program")
    parser.add_argument("--peer", action="append", metavar="NAME=MANIFEST",
                        help="a Vulkan driver's or EGL vendor's JSON file; may be repeated. Default: Debian's three")
    parser.add_argument("--simd", nargs="+", help="instruction sets to time. Default: the best")
    parser.add_argument("--threads", type=int, default=2, help="cores for every contestant")
    parser.add_argument("--first-core", type=int, default=0, help="of those cores")
    parser.add_argument("--rounds", type=int, default=2, help="turns for each contestant")
    parser.add_argument("--seconds", type=float, default=0.2, help="least time for a turn")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the generated scenes")
    parser.add_argument("--only", default="", metavar="REGEX", help="time the scenes whose GROUP/NAME matches")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    options.assay = options.assay.resolve()
    cores = sorted(os.sched_getaffinity(0))[options.first_core:][:options.threads]
    os.sched_setaffinity(0, cores)
    ours = [Contestant(simd, ["--simd", simd], {}) for simd in options.simd or []] or [Contestant("assay", [], {})]
    peers = [peer(text) for text in options.peer or DEBIAN_DRIVERS]
    print(f"Median ms on {options.threads} threads, seed {options.seed}\n")
    columns = ["scene"] + [each.name for each in ours + peers] + [f"{each.name} speed-up" for each in ours]
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")

    ratios: dict[str, list[list[float]]] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # SwiftShader places its own threads, as a file in the working directory says.
        Path("SwiftShader.ini").write_text(
            f"[Processor]\nThreadCount={options.threads}\nAffinityMask={sum(1 << core for core in cores):#x}\n")
        for work in workloads(Path(folder), options.seed):
            if not re.search(options.only, f"{work.group}/{work.name}"):
                continue
            times = race(options, ours + peers, work)
            row = [min(times[each.name] for each in peers) / times[mine.name] for mine in ours]
            if float("inf") in row:
                raise SystemExit(f"no peer could draw {work.scene}")
            for group in [work.group] + ([] if work.group == "shaders" else ["all built-in stages"]):
                ratios.setdefault(group, []).append(row)
            cells = [f"{time:.3f}" for time in times.values()] + [f"{ratio:.2f}" for ratio in row]
            print(f"| {work.group}/{work.name} | " + " | ".join(cells) + " |", flush=True)

    print()
    for group, rows in ratios.items():
        for mine, column in zip(ours, zip(*rows)):
            print(f"{group}, {mine.name}: geometric mean {statistics.geometric_mean(column):.2f}, "
                  f"least {min(column):.2f}")


if __name__ == "__main__":
    main()
