"""The scenes that the benchmarks time: each stage, each target format, and the extremes of geometry."""
import random
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FULL_HD = "1920x1080"
FORMATS = "r8 rgba8_srgb rgb10a2 r11g11b10f r16f rg16f rgba16f r32f rgba32f".split()


@dataclass(frozen=True)
class Workload:
    name: str
    group: str
    scene: Path
    size: str = FULL_HD
    profile: str = "ideal"


def images(target: str, source: str) -> str:
    return (f'[image.source]\nformat = "{source}"\nnoise = {{ cells = [96, 54], octaves = 2 }}\n'
            f'[image.frame]\nformat = "{target}"\n')


def copy(target: str = "rgba8") -> str:
    return images(target, "rgba8") + '[[pass]]\nstage = "copy"\nsource = "source"\n'


def shockwave(target: str = "rgba8") -> str:
    waves = "".join(f"[[pass.wave]]\ncenter = [{0.2 + 0.2 * i}, {0.3 + 0.13 * i}]\n"
                    f"radius = {0.1 + 0.05 * i}\nwidth = 0.05\n" for i in range(4))
    return images(target, target) + '[[pass]]\nstage = "shockwave"\nsource = "source"\n' + waves


def blur4(target: str = "rgba8") -> str:
    return images(target, target) + '[[pass]]\nstage = "blur4"\nsource = "source"\nsteps = 8\ndistance = 0.013\n'


def beams(target: str = "rgba8", count: int = 300, radius: float = 0.16) -> str:
    rng = random.Random(1)

    def point() -> str:
        return f"[{rng.uniform(-12, 12):.3f}, 0, {rng.uniform(-8, 6):.3f}]"

    lines = "".join(f"[[pass.beam]]\nstart = {point()}\nend = {point()}\nforward = [1, 0, 0]\nradius = {radius}\n"
                    for _ in range(count))
    return f'[image.frame]\nformat = "{target}"\n[[pass]]\nstage = "beams"\n' + lines


def terrain(cells: int) -> str:
    return ('[camera]\neye = [0, 4, 3]\n[image.prints]\nsize = [256, 256]\nnoise = { cells = [12, 12] }\n'
            f'[[pass]]\nstage = "terrain"\ntrail = "prints"\nsize = 8\ncells = {cells}\n')


def huge_triangles() -> str:
    walls = "".join(f'[[pass.object]]\nmodel = "cube"\nposition = [0, {i - 8}, 0]\nscale = [60, 0.5, 60]\n'
                    for i in range(4))
    return '[[pass]]\nstage = "mesh"\n' + walls


def write_scene(folder: Path, name: str, text: str) -> Path:
    path = folder / f"{name}.toml"
    path.write_text("size = [1920, 1080]\n" + text, encoding="utf-8")
    return path


def workloads(folder: Path, seed: int) -> list[Workload]:
    shipped = ROOT / "scenes"
    stages = {
        "copy": write_scene(folder, "copy", copy()),
        "shockwave": write_scene(folder, "shockwave", shockwave()),
        "haze": shipped / "haze_plumes.toml",
        "blur4": write_scene(folder, "blur4", blur4()),
        "beams": write_scene(folder, "beams", beams()),
        "terrain": write_scene(folder, "terrain", terrain(256)),
        "mesh": shipped / "mesh_shapes.toml",
        "trail": shipped / "terrain_soft_edge.toml",
    }
    found = [Workload(name, "1080p", scene) for name, scene in stages.items()]
    found += [Workload(name, "nvidia", scene, profile="nvidia") for name, scene in stages.items()]
    found += [Workload(name, "256", scene, "256x256") for name, scene in stages.items()]
    found += [Workload(name, "4K", scene, "3840x2160") for name, scene in stages.items()]
    for target in FORMATS:
        for name, text in ((f"shockwave_{target}", shockwave(target)), (f"beams_{target}", beams(target))):
            found.append(Workload(name, "formats", write_scene(folder, name, text), "1280x720"))
    found.append(Workload("million_triangles", "geometry", write_scene(folder, "tiny", terrain(708))))
    found.append(Workload("huge_triangles", "geometry", write_scene(folder, "huge", huge_triangles())))
    found += [Workload(scene.stem, "showcases", scene) for scene in sorted(shipped.glob("showcase*.toml"))]
    found += [Workload(scene.stem, "fresh", scene, "1280x720") for scene in random_scenes(folder, seed, 8)]
    found += [Workload(scene.stem, "shaders", scene, "1280x720") for scene in sorted(shipped.glob("shaders/*.toml"))]
    return found


def random_scenes(folder: Path, seed: int, count: int) -> list[Path]:
    output = folder / f"random_{count}"
    generator = ROOT / "scripts" / "random_scenes.py"
    subprocess.run([sys.executable, generator, str(seed), str(count), output], check=True, capture_output=True)
    return sorted(output.glob("*.toml"))
