"""Takes out of the joined C what only separate files need."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from limbsmith.compiler.folder.single.sections import Section

# Both are as the templates write them: library/products.c.j2, and the copies of backend.c.j2.
_PRODUCTS = re.compile(r"// mul32 and mul64 give .*?_mul64\(uint64_t a.*?\n#endif\n", re.S)
_COPY = re.compile(r"#ifndef \w+ /\* a build may join the files \*/\n.*\n((?s:.*?)\n\}\n)#endif\n")
_END_OF_PRODUCT = re.compile(r"^#undef (mul32|mul_wide|mul64|apart)\n", re.M)
_INCLUDE = re.compile(r"^#include .*\n", re.M)
_LOADS = re.compile(r"^    word (\w+)_0 = \w+\[\d+\];\n(?:    word \1_\d+ = \w+\[\d+\];\n)+", re.M)
_STORES = re.compile(r"^    \w+\[\d+\] = (\w+)_0;\n(?:    \w+\[\d+\] = \1_\d+;\n)+", re.M)
_BYTES = re.compile(r"^(?:    out\[\d+\] = \(uint8_t\).*\n){2,}", re.M)
_DIVSTEPS = re.compile(r"^(?:    step\(&w\);\n){2,}", re.M)
_STEPS_IN_A_ROW = {_LOADS: 5, _STORES: 5, _BYTES: 2, _DIVSTEPS: 8}


def without_repeats(sections: Sequence[Section], prefix: str) -> list[Section]:
    """The products come first, as a section of their own."""
    products = [found[0] for each in sections if (found := _PRODUCTS.search(each.code))]
    copies = set[str]()

    def first_copy(found: re.Match[str]) -> str:
        is_new = found[1] not in copies
        copies.add(found[1])
        return found[1] if is_new else ""

    tidy = []
    if products:
        code = re.sub(
            rf"\b{prefix}_\w+?_(mul32|mul_wide|mul64|apart)\b", rf"{prefix}_own_\1", products[0]
        )
        tidy.append(Section(f"{prefix}_products.h", "// Products of secrets, on any core.\n", code))
    for section in sections:
        code = _END_OF_PRODUCT.sub("", _PRODUCTS.sub("", section.code))
        tidy.append(replace(section, code=_COPY.sub(first_copy, code)))
    return tidy


def with_includes_once(sections: Sequence[Section], macro: str) -> tuple[list[Section], str]:
    """The sections with no include repeated, and that of the intrinsics, to precede them all."""
    real = "#include <immintrin.h>\n"
    tidy, seen = [], {real}
    for section in sections:  # an include of any other header always has the same condition
        code = section.code
        for include in seen:
            code = code.replace(include, "")
        seen.update(_INCLUDE.findall(code))
        tidy.append(replace(section, code=code))
    needs_them = any(real in section.code for section in sections)
    return tidy, f"#if {macro}_HAS_AVX2\n{real}#endif" if needs_them else ""


def in_rows(code: str) -> str:
    """What is one step to a reader takes one line, such as the loads of an element's limbs."""
    for run, most in _STEPS_IN_A_ROW.items():
        code = run.sub(partial(_rows, most), code)
    return code


def _rows(most: int, run: re.Match[str]) -> str:
    statements = [line.strip() for line in run[0].splitlines()]
    rows = (" ".join(statements[at : at + most]) for at in range(0, len(statements), most))
    return "".join(f"    {row.replace('; word ', ', ')}\n" for row in rows)
