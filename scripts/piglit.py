#!/usr/bin/python3
"""Runs piglit's fragment-shader tests of the GLSL 1.10 to 1.30 built-ins through `assay check`.

Each test becomes a scene with one pass and one pixel for each of its draws, and its probes become the
golden. The fragment shaders are used as they are. piglit is 2 GB installed, so unpack only these:

    apt-get download piglit
    dpkg-deb --fsys-tarfile piglit_*.deb |
        tar x --wildcards '*/generated_tests/spec/glsl-1.[123]0/execution/built-in-functions/fs-*'
"""
import argparse
import json
import re
import struct
import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

# Stands in for piglit's `draw rect ortho`: a triangle over the centre of one pixel of a single row.
VERTEX_SHADER = """#version 130
uniform vec2 column_and_width;
void main() {
  float x = (column_and_width.x + float(gl_VertexID == 1) * 1.2) / column_and_width.y;
  gl_Position = vec4(2.0 * x - 1.0, gl_VertexID == 2 ? 9.0 : -1.0, 0.0, 1.0);
}
"""


@dataclass
class Test:
    shader: str
    uniforms: list[dict[str, str]] = field(default_factory=list)  # as TOML, for each draw
    colors: list[bytes] = field(default_factory=list)


def uniform_value(kind: str, words: list[str]) -> str:
    if kind.startswith(("float", "vec", "mat")):
        numbers = [repr(float(word)) for word in words]
    else:
        numbers = [str(int(word, 0)) for word in words]
    if kind.startswith("mat"):  # piglit lists columns, and a scene rows
        rows = int(kind[-1])
        numbers = [number for row in range(rows) for number in numbers[row::rows]]
    return f"[{', '.join(numbers)}]"


def read_test(path: Path) -> Test:
    parts = re.split(r"^\[(.+)\]$", path.read_text(), flags=re.MULTILINE)
    sections = dict(zip(parts[1::2], parts[2::2]))
    version = re.findall(r"GLSL >= (\d)\.(\d\d)", sections["require"])[0]
    test = Test(f"#version {''.join(version)}{sections['fragment shader']}")
    uniforms: dict[str, str] = {}
    corners: list[list[str]] = []
    probes: dict[tuple[str, ...], bytes] = {}
    for line in sections["test"].splitlines():
        words = re.findall(r"[^\s(),]+", line)
        if words[:1] == ["uniform"]:
            uniforms[words[2]] = uniform_value(words[1], words[3:])
        elif words[:3] == ["draw", "rect", "ortho"]:
            test.uniforms.append(dict(uniforms))
            corners.append(words[3:5])
        elif words[:3] == ["probe", "rect", "rgba"]:
            probes[tuple(words[3:5])] = bytes(round(255 * float(word)) for word in words[7:])
        elif words and words[0] != "clear":
            raise ValueError(f"{path}: cannot adapt the command: {line}")
    test.colors = [probes[tuple(corner)] for corner in corners]
    return test


def png_row(colors: list[bytes]) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", len(colors), 1, 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"\0" + b"".join(colors))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


def write_scene(test: Test, name: str, folder: Path) -> None:
    width = len(test.colors)
    scene = f"size = [{width}, 1]\n[image.frame]\nclear = [0, 0, 1, 0]\n"
    for column, uniforms in enumerate(test.uniforms):
        scene += f"[[pass]]\nstage = 'shader'\nvertex = 'column.vert'\nfragment = '{name}.frag'\n"
        scene += f"uniforms.column_and_width = [{column}, {width}]\n"
        scene += "".join(f"uniforms.{key} = {value}\n" for key, value in uniforms.items())
    (folder / f"{name}.toml").write_text(scene)
    (folder / f"{name}.frag").write_text(test.shader)
    (folder / f"{name}.png").write_bytes(png_row(test.colors))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("piglit", type=Path, help="the folder that piglit's tests were unpacked in")
    parser.add_argument("--assay", default="build/assay")
    parser.add_argument("--match", default="", help="only tests with this in their name")
    arguments, passed_on = parser.parse_known_args()
    paths = sorted(arguments.piglit.glob("**/glsl-1.[123]0/execution/built-in-functions/fs-*.shader_test"))
    paths = [path for path in paths if arguments.match in path.stem]
    if not paths:
        parser.error(f"found no tests under {arguments.piglit}")

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "column.vert").write_text(VERTEX_SHADER)
        for path in paths:
            write_scene(read_test(path), f"{path.parts[-4]}-{path.stem}".replace(".", ""), Path(folder))
        command = [arguments.assay, "check", folder, "--references", folder, "--json", *passed_on]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    for result in report["results"]:
        if result["status"] != "passed":
            print(f"{result['name']}: {result['summary']}")
    print(f"{report['passed']} of {len(paths)} tests give their expected colours")
    return 0 if report["passed"] == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main())
