#!/usr/bin/python3
"""Measures how many pixels of a GPU's frames the CPU profiles and lavapipe predict exactly.

  measure_gpu.py capture DIR   draws the scenes on the GPU, with Vulkan and with OpenGL, into DIR
  measure_gpu.py report DIR    prints the table, and exits 1 if the nvidia profile misses a target

Only `capture` needs the GPU, so DIR may be carried to another machine.
"""
import argparse
import json
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
APIS = ["vulkan", "opengl"]
PREDICTORS = {"nvidia": ["--profile", "nvidia"], "ideal": ["--profile", "ideal"],
              "lavapipe": ["--backend", "vulkan", "--device", "lavapipe"]}
EIGHT_BIT = ["rgba8", "rgba8_srgb", "r8"]
PLAIN_STAGES = {"blur4", "copy", "beams"}
POOLED_TARGET, SCENE_TARGET = 0.999, 0.99
MASK_SHADER = """#version 450
layout(binding = 0) uniform sampler2D a;
layout(binding = 1) uniform sampler2D b;
layout(location = 0) out vec4 color;
void main() {
  ivec2 p = ivec2(gl_FragCoord.xy);
  color = vec4(vec3(texelFetch(a, p, 0) != texelFetch(b, p, 0)), 1.0);
}
"""


@dataclass
class Row:
    name: str
    format: str
    plain: bool  # of PLAIN_STAGES alone, and with no sine
    touched: int
    differing: dict[tuple[str, str], int]  # by API and predictor

    def share(self, api: str, predictor: str) -> float:
        return 1 - self.differing[api, predictor] / self.touched

    def worst(self) -> float:
        return min(self.share(api, predictor) for api, predictor in self.differing if predictor == "nvidia")

    def markdown(self) -> str:
        def cell(key: tuple[str, str]) -> str:
            return f"{min(self.share(*key), 0.99999):.3%}" if self.differing[key] else "all"
        cells = [self.name, self.format, f"{self.touched:,}", *map(cell, self.differing)]
        return f"| {' | '.join(cells)} |"


def pooled(name: str, rows: list[Row]) -> Row:
    return Row(f"**{name}** ({len(rows)})", "8-bit", all(row.plain for row in rows),
               sum(row.touched for row in rows),
               {key: sum(row.differing[key] for row in rows) for key in rows[0].differing})


class Assay:
    def __init__(self, program: Path) -> None:
        self.program = program

    def run(self, *arguments: object) -> Any:
        command = [str(self.program), *map(str, arguments), "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode not in (0, 1):
            print(done.stderr.strip() or f"{command} ended with {done.returncode}", file=sys.stderr)
            sys.exit(2)
        return json.loads(done.stdout)

    def render(self, scenes: Path, folder: Path, *options: str) -> Any:
        return self.run("render", scenes, "-o", f"{folder}/", *options)["outputs"]

    def write_mask(self, frame: Any, scratch: Path) -> Path:
        """White where a draw changes the output, when that is cleared to an unlikely colour."""
        color, suffix = "[0.83, 0.07, 0.61, 0.33]", Path(frame["path"]).suffix
        drawn, blank, scene = scratch / f"drawn{suffix}", scratch / f"blank{suffix}", scratch / "blank.toml"
        self.run("render", frame["scene"], "-o", drawn, "--set", f"image.{frame['image']}.clear={color}")
        scene.write_text(f'size = [{frame["width"]}, {frame["height"]}]\n'
                         f'image.plain = {{ solid = {color}, format = "rgba32f" }}\n'
                         f'image.frame.format = "{frame["format"]}"\n'
                         'pass = [{ stage = "copy", source = "plain" }]\n')
        self.run("render", scene, "-o", blank)
        (scratch / "mask.frag").write_text(MASK_SHADER)
        scene.write_text(f'size = [{frame["width"]}, {frame["height"]}]\n'
                         f'image = {{ a.file = "{drawn.name}", b.file = "{blank.name}" }}\n'
                         'pass = [{ stage = "shader", fragment = "mask.frag", textures = { a = "a", b = "b" } }]\n')
        self.run("render", scene, "-o", scratch / "mask.png")
        return scratch / "mask.png"


def is_plain(scene: Path) -> bool:
    text = scene.read_text(encoding="utf-8-sig")
    stages = {keys["stage"] for keys in tomllib.loads(text)["pass"]}
    return stages <= PLAIN_STAGES and '"animated_' not in text


def measure(assay: Assay, scenes: Path, captured: Path, predictors: list[str]) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scratch, rows = Path(folder), []
        frames = {name: assay.render(scenes, scratch / name, *PREDICTORS[name]) for name in predictors}
        for frame in frames["nvidia"]:
            file = Path(frame["path"]).relative_to(scratch / "nvidia")
            mask = assay.write_mask(frame, scratch)
            results = {(api, name): assay.run("compare", captured / api / file, scratch / name / file, "--mask", mask)
                       for api in APIS for name in predictors}
            rows.append(Row(file.with_suffix("").as_posix(), frame["format"], is_plain(Path(frame["scene"])),
                            results["vulkan", "nvidia"]["judged_pixels"],
                            {key: result["differing_pixels"] for key, result in results.items()}))
        return rows


def capture(assay: Assay, args: argparse.Namespace) -> int:
    random_scenes = args.dir / "random_scenes"
    subprocess.run([sys.executable, ROOT / "scripts/random_scenes.py", str(args.seed), str(args.count),
                    random_scenes, "--formats", "rgba8", "rgba8", *EIGHT_BIT], check=True)
    for api in APIS:
        for name, scenes in ("shipped", args.scenes), ("random", random_scenes):
            assay.render(scenes, args.dir / name / api, "--backend", api, "--device", args.device)
    return 0


def report(assay: Assay, args: argparse.Namespace) -> int:
    gpus = assay.run("info")["gpus"]
    has_lavapipe = any("lavapipe" in gpu["driver"] for gpu in gpus)
    predictors = [name for name in PREDICTORS if name != "lavapipe" or has_lavapipe]
    columns = ["Scene", "Format", "Pixels", *(f"{api}: {name}" for api in APIS for name in predictors)]
    print(f"| {' | '.join(columns)} |\n|---|---|{'--:|' * (len(columns) - 2)}")

    misses: list[Row] = []
    for name, scenes in ("shipped", args.scenes), ("random", args.dir / "random_scenes"):
        rows = measure(assay, scenes, args.dir / name, predictors)
        plain = [row for row in rows if row.format in EIGHT_BIT and row.plain]
        others = [row for row in rows if row.format in EIGHT_BIT and not row.plain]
        pools = [pooled(f"{name}: {title}", group)
                 for title, group in [("blur4, copy and beams", plain), ("the others", others)] if group]
        shown = rows if name == "shipped" or args.all else sorted(others, key=Row.worst)[:1]
        print("\n".join(row.markdown() for row in shown + pools))
        misses += [row for row in others if row.worst() < SCENE_TARGET]
        misses += [pool for pool in pools if pool.plain and pool.worst() < POOLED_TARGET]
    for row in misses:
        print(f"below its target: {row.name}, at {row.worst():.3%}", file=sys.stderr)
    return 1 if misses else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["capture", "report"])
    parser.add_argument("dir", type=Path)
    parser.add_argument("--assay", type=Path, default=ROOT / "build/assay", help="the program")
    parser.add_argument("--scenes", type=Path, default=ROOT / "scenes", help="a folder of scenes")
    parser.add_argument("--device", default="0", help="capture: as for assay (default: the first GPU)")
    parser.add_argument("--seed", type=int, default=2027, help="capture: of the random scenes")
    parser.add_argument("--count", type=int, default=50, help="capture: how many random scenes")
    parser.add_argument("--all", action="store_true", help="report: every random scene, not only the worst")
    args = parser.parse_args()
    return (capture if args.step == "capture" else report)(Assay(args.assay), args)


if __name__ == "__main__":
    sys.exit(main())
