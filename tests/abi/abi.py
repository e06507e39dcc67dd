"""Describes a library's ABI, and compares two descriptions, allowing only additions.

Release builds have no debug information, and that of a debug build is full of private types. So
abidw reads a stand-in: an empty function for each that the public headers declare.
"""

import re
import subprocess
import tempfile
import xml.etree.ElementTree as xml
from collections.abc import Iterator
from pathlib import Path

# Callers only ever get a pointer to these, so they may grow though they do not start with `size`.
OWNED_BY_THE_LIBRARY = {"tsr_frame", "tsr_camera_mode", "tsr_file_details"}
MACROS_THAT_MAY_CHANGE = re.compile(r"TSR_(API|(BEGIN|END)_DECLS|VERSION\w*)")


def output_of(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def includes_of(folder: Path) -> str:
    return "".join(f'#include "{header}"\n' for header in sorted(folder.rglob("*.h")))


def prototypes(compiler: list[str], folder: Path) -> Iterator[tuple[str, str]]:
    """The name and prototype of each function in the folder's headers, inline ones too."""
    listing = output_of(*compiler, "-fsyntax-only", "-aux-info", "/dev/stdout", "-xc", "-",
                        text=includes_of(folder))
    pattern = rf"^/\* {re.escape(str(folder))}/.*? \*/ (.*?(\w+) \((?!\*).*?);"
    for prototype, name in re.findall(pattern, listing, re.MULTILINE):
        yield name, prototype


def describe(compiler: list[str], folder: Path, soname: str) -> str:
    source = includes_of(folder)
    for name, prototype in prototypes(compiler, folder):
        if prototype.startswith("static "):
            prototype = prototype.removeprefix("static ").replace(f"{name} (", f"inline_{name} (")
        source += prototype + " { __builtin_trap(); }\n"
    with tempfile.NamedTemporaryFile() as stand_in:
        output_of(*compiler, "-std=c2x", "-g", "-shared",
                  "-fPIC", "-nostdlib", f"-Wl,-soname,{soname}", "-o", stand_in.name, "-xc", "-",
                  text=source)
        dump = xml.fromstring(output_of(
            "abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path",
            "--no-show-locs", "--no-parameter-names", "--no-write-default-sizes",
            "--type-id-style", "hash", stand_in.name))
    # The inside of FILE is the C library's affair.
    for struct in dump.iterfind(".//class-decl[@name='_IO_FILE']"):
        del struct[:]
        del struct.attrib["size-in-bits"]
        struct.set("is-declaration-only", "yes")
    return re.sub(r"\n +", "\n", xml.tostring(dump, encoding="unicode")) + "\n"


def field_names(struct: xml.Element) -> list[str | None]:
    return [field.get("name") for field in struct.iter("var-decl")]


def remove_appended_fields(old: xml.Element, new: xml.Element) -> Iterator[str]:
    name, count, old_size = old.attrib["name"], len(old), old.get("size-in-bits", "0")
    has_size = field_names(old)[:1] == ["size"]
    if len(new) <= count or not (has_size or name in OWNED_BY_THE_LIBRARY):
        return
    if has_size and int(new[count].attrib["layout-offset-in-bits"]) < int(old_size):
        yield (f"{name}.{field_names(new)[count]} lies in what was padding, so `size` cannot tell "
               "whether a caller set it")
    del new[count:]
    new.set("size-in-bits", old_size)


def remove_additions(old: xml.Element, new: xml.Element) -> Iterator[str]:
    """abidiff's own suppressions would hide every other change to a struct that also grew."""
    for old_struct in old.iterfind(".//class-decl[data-member]"):
        for struct in new.iterfind(f".//class-decl[@name='{old_struct.get('name')}']"):
            yield from remove_appended_fields(old_struct, struct)
    known = {enumerator.get("name") for enumerator in old.iter("enumerator")}
    for enum in new.iter("enum-decl"):
        for enumerator in enum.findall("enumerator"):
            if enumerator.get("name") not in known:
                enum.remove(enumerator)


def breaks(recorded: str, current: str) -> Iterator[str]:
    trimmed = xml.fromstring(current)
    yield from remove_additions(xml.fromstring(recorded), trimmed)
    with tempfile.TemporaryDirectory() as work:
        old, new = Path(work, "old"), Path(work, "new")
        old.write_text(recorded)
        new.write_text(xml.tostring(trimmed, encoding="unicode"))
        # What abidiff calls harmless, such as a renamed field, still breaks a user's source.
        result = subprocess.run(
            ["abidiff", "--harmless", "--no-added-syms", "--no-default-suppression", old, new],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        yield result.stdout


def describe_macros(compiler: list[str], folders: list[Path]) -> str:
    """A line for each macro, with its name and its expansion."""
    includes = "".join(map(includes_of, folders))
    definitions = output_of(*compiler, "-E", "-dM", "-xc", "-", text=includes)
    names = sorted(name for name in re.findall(r"^#define (TSR_\w+) ", definitions, re.MULTILINE)
                   if not MACROS_THAT_MAY_CHANGE.fullmatch(name))
    uses = "".join(f'@ "{name}" {name}\n' for name in names)
    expanded = output_of(*compiler, "-E", "-P", "-xc", "-", text=includes + uses)
    return "".join(f"{name} {''.join(value.split())}\n"
                   for name, value in re.findall(r'@ "(\w+)"([^@]*)', expanded))


def macro_breaks(recorded: str, current: str) -> Iterator[str]:
    """A macro keeps its value, except that an initialiser may gain values at its end."""
    values = dict(line.split(" ", 1) for line in current.splitlines())
    for name, old in (line.split(" ", 1) for line in recorded.splitlines()):
        new = values.get(name, "missing")
        grew = old.endswith("}") and new.startswith(old[:-1].rstrip(",") + ",")
        if new != old and not grew:
            yield f"{name} was {old}, and is {new}"
