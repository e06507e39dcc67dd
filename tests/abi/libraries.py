"""Usage: libraries.py check|record PRESET BITS COMPILER, for tests/abi/run."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import abi

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
RECORDING_PRESETS = ("host", "armv7")
HEADERS = {
    "libtarsier": ROOT / "core/include",
    "libtarsier_io": ROOT / "platform/io/include",
    "libtarsier_camera": ROOT / "platform/camera/include",
}


def export_faults(compiler: list[str], folder: Path, library: Path) -> Iterator[str]:
    """The stand-in speaks for the library only if both have the same functions."""
    declared = {name for name, prototype in abi.prototypes(compiler, folder)
                if prototype.startswith("extern ")}
    exported = set(abi.output_of("nm", "--dynamic", "--defined-only", "-j", library).split())
    for name in sorted(declared ^ exported):
        yield f"{name} is " + ("not exported" if name in declared else "in no public header")


def main(action: str, preset: str, bits: str, gcc: str) -> bool:
    compiler = [gcc, *(f"-I{folder}" for folder in HEADERS.values())]
    descriptions = [(HERE / f"{bits}-bit/macros.txt", abi.macro_breaks,
                     abi.describe_macros(compiler, list(HEADERS.values())))]
    faults: list[str] = []
    for name, folder in HEADERS.items():
        library = ROOT / f"build/{preset}/lib/{name}.so"
        soname = re.findall(r"\(SONAME\).*\[(.*)]", abi.output_of("readelf", "-d", library))[0]
        faults += export_faults(compiler, folder, library)
        descriptions.append((HERE / f"{bits}-bit/{name}.abi", abi.breaks,
                             abi.describe(compiler, folder, soname)))
    for record, find_breaks, current in descriptions:
        if action == "record":
            record.write_text(current)
            continue
        faults += find_breaks(record.read_text(), current)
        # What is not recorded could later be changed unnoticed.
        if preset in RECORDING_PRESETS and record.read_text() != current:
            faults.append(f"{record.relative_to(ROOT)} is not the latest; if all changes are "
                          "additions, run tests/abi/run --record")
    for fault in faults:
        print(f"{preset}: {fault}")
    return not faults


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
