#!/usr/bin/env python3
"""Checks that includes point one way: check_layers.py SOURCE...

The layers are the rows of the first table in docs/architecture.md. Bazel's visibility
keeps internal targets in their place, but cannot do the same for public ones.
"""

import re
import sys
from pathlib import Path


def read_layers() -> dict[str, int]:
    """The row of each folder or file that the table names."""
    section = Path("docs/architecture.md").read_text().split("\n## ")[1]
    rows = re.findall(r"^\| (`.*?) \|", section, re.M)
    return {path: i for i, row in enumerate(rows) for path in re.findall(r"`(.*?)`", row)}


def layer_of(path: str, layers: dict[str, int]) -> int:
    path = path.replace(".pb.h", ".proto")
    return layers[max((start for start in layers if path.startswith(start)), key=len)]


def main(sources: list[str]) -> int:
    layers = read_layers()
    faults = [
        f"{source}: includes {header}, which is of a later layer in docs/architecture.md"
        for source in sources
        if not source.endswith("_test.cc")
        for header in re.findall(r'^#include "((?:xla|tsl)/.*)"', Path(source).read_text(), re.M)
        if layer_of(header, layers) > layer_of(source, layers)
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
