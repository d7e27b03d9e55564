#!/usr/bin/env python3
"""Writes a compilation database with one Clang-readable command for each group of sources, and lists them."""
import json
import re
import sys
from pathlib import Path

# Without the precompiled headers, a missing include shows too.
GCC_ONLY = re.compile(r" (-fno-gnu-unique|--param=\S+|-mmove-max=\d+|-Winvalid-pch|-include \S+cmake_pch\.hxx)")


def main(source: Path, output: Path) -> None:
    chosen: dict[str, dict[str, str]] = {}
    for entry in json.loads(source.read_text(encoding="utf-8")):
        # The other generated files hold only dispatch tables and embedded text.
        if entry["file"].endswith(".unity.cpp"):
            chosen.setdefault(entry["file"], entry | {"command": GCC_ONLY.sub("", entry["command"])})
    output.write_text(json.dumps(list(chosen.values())), encoding="utf-8")
    print("\n".join(chosen))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
