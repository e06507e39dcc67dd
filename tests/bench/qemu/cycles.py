"""Estimates the cycles of AArch64 code with llvm-mca.

Each block is modelled alone, as if it ran in a loop with all data in the first cache and every
branch predicted. That suits the loops in which kernels spend their time.
"""

import re
import subprocess

MODELS = {"A53": "cortex-a53", "N1": "neoverse-n1"}
ITERATIONS = 50


def llvm(tool: str, options: list[str], text: str) -> str:
    command = [f"{tool}-19", *options]
    result = subprocess.run(command, input=text, text=True, capture_output=True)
    if result.returncode != 0:
        raise SystemExit(result.stderr)
    return result.stdout


def disassemble(instructions: list[str]) -> dict[str, str]:
    """Maps the hexadecimal bytes of each instruction to its text."""
    listing = "\n".join(" ".join(map(hex, bytes.fromhex(code))) for code in instructions)
    lines = llvm("llvm-mc", ["--triple=aarch64", "--disassemble"], listing).splitlines()
    texts = [line.strip() for line in lines if line.strip() != ".text"]
    # llvm-mca charges a call 100 cycles for the unseen callee, whose blocks are counted here.
    jumps = [re.sub(r"^bl(r?)\s", r"b\1 ", text) for text in texts]
    return dict(zip(instructions, jumps, strict=True))


def cycles_per_run(blocks: list[tuple[str, ...]]) -> dict[tuple[str, ...], list[float]]:
    """For each block, its cycles on each of MODELS."""
    text_of = disassemble(sorted({code for block in blocks for code in block}))
    regions = "".join(
        "# LLVM-MCA-BEGIN\n" + "\n".join(text_of[code] for code in block) + "\n# LLVM-MCA-END\n"
        for block in blocks
    )
    options = [f"--iterations={ITERATIONS}", "--all-views=false", "--summary-view"]
    cycles: dict[tuple[str, ...], list[float]] = {block: [] for block in blocks}
    for model in MODELS.values():
        report = llvm("llvm-mca", ["--mtriple=aarch64", f"--mcpu={model}", *options], regions)
        totals = re.findall(r"Total Cycles:\s+(\d+)", report)
        for block, total in zip(blocks, totals, strict=True):
            cycles[block].append(int(total) / ITERATIONS)
    return cycles
