#!/usr/bin/env python3
"""Sets each stage's time at 1080p, on one core with AVX2, against the limits of arithmetic and of memory.

The arithmetic limit is the time that a frame's vector instructions would take if no vector unit ever idled. Valgrind
counts them, leaving out loads and stores. The memory limit is the time to copy one frame.
"""
import argparse
import json
import re
import subprocess
import tempfile
import timeit
from pathlib import Path

from workloads import ROOT, Workload, workloads

ONLY_MOVES = re.compile(r"v(mov[a-z]*\s|p?broadcast\w+\s.*\(|extract\w+\s.*\()")


def vector_arithmetic(program: Path) -> set[int]:
    """The addresses of the instructions that need a vector unit."""
    listing = subprocess.run(["objdump", "--disassemble", "--no-show-raw-insn", program], check=True,
                             capture_output=True, text=True).stdout
    found = re.findall(r"^ +([0-9a-f]+):\t(.*%ymm.*)$", listing, re.MULTILINE)
    return {int(address, 16) for address, text in found if "movmsk" in text or not ONLY_MOVES.match(text)}


def bench(program: Path, work: Workload) -> list[str | Path]:
    return [program, "bench", work.scene, "--size", work.size, "--threads", "1", "--simd", "avx2", "--json"]


def executed(program: Path, work: Workload, frames: int, addresses: set[int], counts: Path) -> int:
    subprocess.run(["valgrind", "--tool=callgrind", "--dump-instr=yes", "--dump-line=no", "--compress-pos=no",
                    "--compress-strings=no", f"--callgrind-out-file={counts}", *bench(program, work),
                    "--runs", str(frames)], check=True, capture_output=True)
    total, ours, previous = 0, False, ""
    for line in counts.read_text(encoding="utf-8").splitlines():
        if line.startswith("ob="):
            ours = line == f"ob={program}"
        elif ours and line.startswith("0x") and not previous.startswith("calls="):
            address, count = line.split()
            total += int(count) if int(address, 16) in addresses else 0
        previous = line
    return total


def copy_ms() -> float:
    source, target = (memoryview(bytearray(b"\1" * (1920 * 1080 * 4))) for _ in range(2))

    def copy() -> None:
        target[:] = source

    return 1000 * min(timeit.repeat(copy, number=1, repeat=50))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rate", type=float, help="a core's vector units times its clock in GHz")
    parser.add_argument("--assay", type=Path, default=ROOT / "build" / "assay")
    options = parser.parse_args()
    program = options.assay.resolve()
    addresses = vector_arithmetic(program)
    memory = copy_ms()
    print(f"Copying a frame takes {memory:.2f} ms\n")
    print("| Stage | ms | Vector instructions a pixel | Arithmetic limit, ms | Time over the higher limit |")
    print("|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for work in (work for work in workloads(Path(folder), 1) if work.group == "1080p"):
            one, two = (executed(program, work, frames, addresses, Path(folder) / "counts") for frames in (1, 2))
            limit = (two - one) / options.rate / 1e6
            ms = json.loads(subprocess.run(bench(program, work), check=True, capture_output=True).stdout)["median_ms"]
            print(f"| `{work.name}` | {ms:.1f} | {(two - one) / (1920 * 1080):.1f} | {limit:.1f} | "
                  f"{ms / max(limit, memory):.1f} |", flush=True)


if __name__ == "__main__":
    main()
