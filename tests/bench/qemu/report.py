"""Prints counts as Markdown tables."""

import cycles
from measurement import Case, Measurement, Side

LEAST_SHARE_SHOWN = 0.002
CACHE_LEVELS = ["L1", "L2"]


def print_table(caption: str, columns: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, cells)) for cells in zip(columns, *rows)]
    holds_text = [column in ("Case", "Note") for column in columns]
    rule = ["---" if is_text else "--:" for is_text in holds_text]
    print(f"{caption}\n")
    for row in (columns, rule, *rows):
        cells = (cell.ljust(width) if is_text else cell.rjust(width)
                 for cell, width, is_text in zip(row, widths, holds_text))
        print(f"| {' | '.join(cells)} |")
    print()


def print_counts(run: Measurement, preset: str, allowance: float) -> None:
    rows = []
    for case in run.cases:
        counts = [side.per_pixel() if side else None for side in case.sides()]
        target = case.target * allowance
        rows.append([case.name, *("" if count is None else f"{count:.3f}" for count in counts),
                     f"{target:g}" if target else "",
                     "missed" if 0 < target < case.first.per_pixel() else ""])
    print_table(f"Instructions per pixel, preset {preset}: {run.heading}",
                ["Case", *run.side_names, "Target", "Note"], rows)


def print_cycles(run: Measurement, preset: str) -> None:
    sides = [side for case in run.cases for side in case.sides() if side]
    cost = cycles.cycles_per_run(sorted({block.code for side in sides for block in side.blocks}))

    def estimate(side: Side, model: int) -> float:
        return sum(block.runs * cost[block.code][model] for block in side.blocks) / side.pixels

    def row(case: Case) -> list[str]:
        return [case.name, *(f"{estimate(side, model):.2f}" if side else ""
                             for model in range(len(cycles.MODELS)) for side in case.sides())]

    columns = [f"{model}: {name}" for model in cycles.MODELS for name in run.side_names]
    print_table(f"Estimated cycles per pixel, preset {preset}: {run.heading}",
                ["Case", *columns], [row(case) for case in run.cases])


def print_memory(run: Measurement, preset: str) -> None:
    rows = [[case.name, *(f"{side.missed_bytes[level] / side.pixels:.2f}" if side else ""
                          for level in range(len(CACHE_LEVELS)) for side in case.sides())]
            for case in run.cases]
    columns = [f"{level}: {name}" for level in CACHE_LEVELS for name in run.side_names]
    print_table(f"Bytes per pixel that miss the cache, preset {preset}: {run.heading}",
                ["Case", *columns], rows)


def print_cliffs(run: Measurement, preset: str) -> None:
    """Here a case's target is the ratio above which a figure is marked."""
    rows = []
    for case in run.cases:
        usual = case.first.per_pixel()
        ratios = [side.per_pixel() / usual for side in case.others if side]
        rows.append([case.name, f"{usual:.3f}",
                     *(f"**{r:.2f}**" if r > case.target else f"{r:.2f}" for r in ratios)])
    print_table(f"Relative instructions per pixel, preset {preset}: {run.heading}",
                ["Case", "Instructions", *run.side_names[1:]], rows)


def print_functions(run: Measurement) -> None:
    for case in run.cases:
        for name, side in zip(run.side_names, case.sides()):
            if not side:
                continue
            print(f"{case.name}, {name}")
            functions = side.by_function()
            for function, instructions in functions.most_common():
                share = instructions / functions.total()
                if share >= LEAST_SHARE_SHOWN:
                    print(f"{instructions / side.pixels:12.3f} {share:6.1%}  {function}")
