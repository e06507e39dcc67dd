"""Holds the comparison to its rules, with changes to a small header."""

import tempfile
import unittest
from pathlib import Path

import abi

HEADER = """
#define TSR_MAX_SIDE 255
#define TSR_DEFAULTS {sizeof(tsr_params), 3, TSR_A, 0}
typedef enum tsr_kind { TSR_A, TSR_B } tsr_kind;
typedef struct tsr_point { int x, y; } tsr_point;
typedef struct tsr_params { unsigned size; int side; tsr_kind kind; tsr_point *at; } tsr_params;
typedef struct tsr_padded { unsigned size; char flag; } tsr_padded;
typedef struct tsr_frame { long time; } tsr_frame;
typedef struct tsr_rows { long stride; } tsr_rows;
int tsr_run(const tsr_params *params, tsr_padded *padded, const tsr_frame **frame);
void tsr_stop(void);
static inline long tsr_stride(tsr_rows rows) { return rows.stride; }
"""
GROWN = {"*at;": "*at; int more;"}
ADDITIONS = [
    {"void tsr_stop": "#define TSR_NEW 1\nvoid tsr_new(void); void tsr_stop"},
    {"TSR_B }": "TSR_B, TSR_C }"},
    {"TSR_A, 0}": "TSR_A, 0, 7}"} | GROWN,
    {"long time;": "long time, more;"},
]
# Each with a word that the report must have.
BREAKS = [
    ("tsr_stop", {"void tsr_stop(void);": ""}),
    ("tsr_stop", {"tsr_stop(void)": "tsr_stop(int how)"}),
    ("tsr_run", {"int tsr_run": "long tsr_run"}),
    ("TSR_B", {"TSR_A, TSR_B": "TSR_A, TSR_C, TSR_B"}),
    ("TSR_B", {"TSR_B }": "TSR_C }"}),
    ("tsr_point", {"x, y;": "x, y, z;"}),
    ("tsr_point", {"x, y;": "y, x;"}),
    ("tsr_point", {"x, y;": "x, y, z;"} | GROWN),
    ("side", {"int side;": "float side;"} | GROWN),
    ("side", {"int side;": "int length;"}),
    ("tsr_params", {"int side;": "int side, more;"}),
    ("padding", {"char flag;": "char flag, more;"}),
    ("tsr_rows", {"long stride;": "int stride;"}),
    ("TSR_MAX_SIDE", {"255": "127"}),
    ("TSR_MAX_SIDE", {"#define TSR_MAX_SIDE 255": ""}),
    ("TSR_DEFAULTS", {"3, TSR_A, 0}": "5, TSR_A, 0, 7}"} | GROWN),
]


def describe(changes: dict[str, str], soname: str = "lib.so.0") -> tuple[str, str]:
    header = HEADER
    for old, new in changes.items():
        assert old in header
        header = header.replace(old, new)
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work)
        (folder / "small.h").write_text(header)
        return abi.describe(["gcc"], folder, soname), abi.describe_macros(["gcc"], [folder])


class Rules(unittest.TestCase):
    recorded = describe({})

    def report(self, current: tuple[str, str]) -> str:
        return "\n".join([*abi.breaks(self.recorded[0], current[0]),
                          *abi.macro_breaks(self.recorded[1], current[1])])

    def test_additions_pass(self) -> None:
        for changes in ADDITIONS:
            with self.subTest(changes):
                self.assertEqual(self.report(describe(changes)), "")

    def test_breaks_are_named(self) -> None:
        for word, changes in BREAKS:
            with self.subTest(changes):
                self.assertIn(word, self.report(describe(changes)))

    def test_another_soname_is_a_break(self) -> None:
        self.assertIn("SONAME", self.report(describe({}, "lib.so.1")))


if __name__ == "__main__":
    unittest.main()
