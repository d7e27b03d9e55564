#!/usr/bin/python3
"""Writes seeded random scenes that need no other files, as DIR/random_SEED_N_STAGE.toml.

They vary the stages, formats, blends, filters, wraps, cameras and sizes. Scene N depends only on the
seed, N and the options, so a failure replays with any COUNT above N.
"""
import argparse
import json
import math
import random
from pathlib import Path
from typing import Callable

Table = dict[str, object]

STAGES = ["copy", "shockwave", "haze", "beams", "blur4", "trail", "terrain", "mesh"]
FORMATS = ["r8", "rgba8", "rgba8_srgb", "rgb10a2", "r11g11b10f", "r16f", "rg16f", "rgba16f", "r32f",
           "rgba32f"]
STYLES = ["standard", "no_blur", "glow", "tubular", "modern", "animated_linear", "animated_radial",
          "smooth_glow", "plasma"]
SHAPES = ["cube", "sphere", "cylinder", "cone", "torus", "plane", "quad"]
BLENDS: list[object] = ["alpha", "premultiplied", "add", "max", {"source": "target_color", "target": "zero"},
                        {"source": "one", "target": "one_minus_source_color"},
                        {"source": "source_alpha", "target": "one", "operation": "reverse_subtract"}]


def toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        if value and isinstance(value[0], dict):
            return "[\n" + "".join(f"  {toml(item)},\n" for item in value) + "]"
        return "[" + ", ".join(toml(item) for item in value) + "]"
    return json.dumps(value)


class Scene:
    """Each method named after a stage adds passes that draw into `target`."""

    def __init__(self, rng: random.Random, size: list[int] | None, formats: list[str]) -> None:
        self.rng, self.formats = rng, formats
        self.size = size or [rng.randint(96, 320), rng.randint(64, 200)]
        self.images: dict[str, Table] = {}
        self.passes: list[Table] = []
        self.written: list[str] = []

    def number(self, low: float, high: float) -> float:
        return round(self.rng.uniform(low, high), 4)

    def vector(self, count: int, low: float, high: float) -> list[float]:
        return [self.number(low, high) for _ in range(count)]

    def point(self, reach: float = 7) -> list[float]:
        return [self.number(-reach, reach), self.number(0, 2), self.number(-reach, reach)]

    def color(self) -> list[float]:
        return self.vector(3, .05, 1) + [self.rng.choice([1, self.number(.3, 1)])]

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def maybe_curve(self, make: Callable[[], object]) -> object:
        return {"keys": [[0, make()], [2, make()]]} if self.chance(.25) else make()

    def some(self, most: int, make: Callable[[], Table]) -> list[Table]:
        return [make() for _ in range(self.rng.randint(1, most))]

    def image(self, keys: Table) -> str:
        name = f"image{len(self.images)}"
        self.images[name] = keys
        return name

    def image_size(self) -> list[int]:
        sizes = [self.size, [2 ** self.rng.randint(4, 8)] * 2, [self.rng.randint(9, 300) for _ in "xy"]]
        return self.rng.choice(sizes)

    def pattern(self) -> str:
        colors, seed = [self.color(), self.color()], self.rng.randrange(1000)
        cells = [self.rng.randint(2, 24) for _ in "xy"]
        patterns: list[Table] = [
            {"checker": {"cells": cells, "colors": colors}},
            {"gradient": {"from": self.vector(2, 0, .4), "to": self.vector(2, .6, 1),
                          "radial": self.chance(.5), "colors": colors}},
            {"noise": {"cells": cells, "octaves": self.rng.randint(1, 4), "channels": 4, "seed": seed}},
            {"noise": {"cells": [5 * n for n in cells], "smooth": False, "channels": 3, "seed": seed}}]
        return self.image({"size": self.image_size(), "format": self.rng.choice(self.formats),
                           **self.rng.choice(patterns)})

    def texture(self, image: str) -> Table:
        return {"image": image, "filter": "nearest" if self.chance(.2) else "linear",
                "wrap": self.rng.choice(["clamp", "repeat", "mirror", "border"])}

    def add(self, stage: str, target: str, keys: Table, blended: float = .25) -> None:
        if self.chance(blended):
            keys["blend"] = self.rng.choice(BLENDS)
        self.passes.append({"stage": stage, "target": target, **keys})

    def source(self) -> Table:
        return self.texture(self.written[-1] if self.written else self.pattern())

    def copy(self, target: str) -> None:
        self.add("copy", target, {"source": self.source()})
        for _ in range(self.rng.randint(0, 2)):
            self.add("copy", target, {"source": self.texture(self.pattern()), "tint": self.color()}, 1)

    def shockwave(self, target: str) -> None:
        def wave() -> Table:
            in_world = self.chance(.5)
            unit = 15 if in_world else 1
            place: Table = {"position": self.point(5)} if in_world else {"center": self.vector(2, 0, 1)}
            return {**place, "radius": self.maybe_curve(lambda: self.number(.05 * unit, .45 * unit)),
                    "width": self.number(.03 * unit, .15 * unit), "strength": self.number(-1, 2),
                    "falloff": self.number(.5, 2)}
        self.add("shockwave", target, {"source": self.source(), "wave": self.some(4, wave)})

    def haze(self, target: str) -> None:
        def plume() -> Table:
            return {"position": self.point(5), "direction": self.point(), "length": self.number(4, 14),
                    "radius": self.number(.6, 1.8), "grain": self.number(.4, 1.2)}
        self.add("haze", target, {"source": self.source(), "plume": self.some(3, plume)})

    def beams(self, target: str) -> None:
        style = self.rng.choice(STYLES)

        def beam() -> Table:
            keys: Table = {"start": self.point(), "radius": self.number(.15, .8), "color": self.color(),
                           "segments": self.rng.choice([1, 5, 12, 30]), "style": style}
            if self.chance(.25):
                keys |= {"forward": self.point(), "targets": [self.point() for _ in range(3)]}
            else:
                keys["end"] = self.maybe_curve(self.point)
                if self.chance(.6):
                    keys["forward"] = self.point()
            if self.chance(.3):
                keys["wave"] = {"amplitude": self.number(.1, 1), "frequency": self.number(.5, 1.5)}
            return keys
        if self.written or self.chance(.4):
            self.add("copy", target, {"source": self.source()}, 0)
        self.add("beams", target, {"beam": self.some(8, beam)}, .5)

    def blur(self) -> Table:
        keys: Table = {"steps": self.rng.choice([2, 3, 4, 5.5, 8]), "distance": self.number(.005, .05)}
        if self.chance(.4):
            keys |= {"edge_noise": self.pattern(), "edge_noise_uv": self.vector(2, .5, 4)}
        return keys

    def blur4(self, target: str) -> None:
        self.add("blur4", target, {"source": self.source(), **self.blur()})

    def terrain(self, target: str, trail: str = "") -> None:
        keys: Table = {"trail": trail or self.source(), "cells": self.rng.randint(4, 70),
                       "size": self.number(8, 20), "displacement_height": self.number(.2, 1)}
        if self.chance(.5):
            keys["blur"] = self.blur()
        self.add("terrain", target, keys, 0)

    def trail(self, target: str) -> None:
        name = self.image({"size": [self.rng.choice([64, 100, 128])] * 2})
        path = {"keys": [[time, [self.number(-5, 5), 1, self.number(-5, 5)]] for time in range(3)]}
        self.add("trail", name, {"meshes": [f"{name}_walker"], "follow": path, "rate": 8, "range": 1,
                                 "window": self.number(12, 20),
                                 "accumulate": self.rng.choice(["max", "add"])}, 0)
        self.terrain(target, name)
        walker = {"model": self.rng.choice(SHAPES[:4]), "scale": 2.1, "position": path, "color": self.color()}
        self.add("mesh", target, {"name": f"{name}_walker", "object": [walker]}, 0)

    def mesh(self, target: str) -> None:
        def model() -> Table:
            keys: Table = {"model": self.rng.choice(SHAPES), "position": self.point(4), "color": self.color(),
                           "rotation": self.vector(3, -180, 180), "scale": self.vector(3, 2, 6),
                           "specular": self.rng.choice([0, .6])}
            if self.chance(.5):
                keys |= {"texture": self.texture(self.pattern()), "tiling": self.vector(2, .5, 2)}
            if self.chance(.25):
                keys["scatter"] = {"count": self.rng.randint(2, 12), "radius": 1.5, "size": .5}
            return keys
        if self.written:
            self.add("copy", target, {"source": self.source()}, 0)
        light: Table = {"direction": [self.number(-1, 1), 1, self.number(-1, 1)]}
        if self.chance(.3):
            light["fog"] = {"start": 8, "depth": 30}
        cull = self.rng.choice(["none", "back"])
        self.add("mesh", target, {"cull": cull, "light": light, "object": self.some(5, model)}, .15)

    def camera(self) -> Table:
        turn, reach = self.number(0, math.tau), self.number(5, 14)
        eye = [round(reach * math.cos(turn), 3), self.number(5, 14), round(reach * math.sin(turn), 3)]
        lens = {"ortho_height": self.number(8, 18)} if self.chance(.25) else {"fov": self.number(30, 70)}
        return {"eye": eye, "look_at": self.point(1), "near": self.number(.5, 5), "far": 100, **lens}

    def text(self, stages: list[str]) -> str:
        """Each stage draws into a target of its own, which the next one reads."""
        for remaining, stage in zip(range(len(stages), 0, -1), stages):
            target = self.image({"format": self.rng.choice(self.formats), "clear": self.vector(3, 0, .4),
                                 "size": self.image_size() if remaining > 1 else self.size})
            getattr(self, stage)(target)
            self.written.append(target)
        sections: list[tuple[str, Table]] = [
            ("", {"size": self.size, "time": self.number(0, 2)}), ("[camera]\n", self.camera()),
            ("[image]\n", dict(self.images)), *(("[[pass]]\n", keys) for keys in self.passes)]
        return "\n".join(head + "".join(f"{key} = {toml(value)}\n" for key, value in keys.items())
                         for head, keys in sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--size", metavar="WxH", type=lambda text: [int(side) for side in text.split("x")],
                        help="of every output; by default small and random")
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES, help="taken in turn")
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS + ["rgba8"] * 8,
                        help="of patterns and targets; by default all, and rgba8 half of the time")
    parser.add_argument("--chain", type=int, default=3, metavar="N", help="the most stages in one scene")
    args = parser.parse_args()

    args.dir.mkdir(parents=True, exist_ok=True)
    for index in range(args.count):
        rng = random.Random(f"{args.seed} {index}")
        last = args.stages[index % len(args.stages)]
        earlier = 0 if last == "trail" else min(rng.randrange(args.chain), rng.randrange(args.chain))
        text = Scene(rng, args.size, args.formats).text(rng.choices(args.stages, k=earlier) + [last])
        (args.dir / f"random_{args.seed}_{index:03}_{last}.toml").write_text(text)


if __name__ == "__main__":
    main()
