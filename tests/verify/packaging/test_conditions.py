"""The C has only the generator's preprocessor conditions, and only where it writes them."""

import re

import pytest

from folders import ROOT
from limbsmith import toolchain
from limbsmith.compiler.backends import BACKENDS
from limbsmith.verify.packaging.conditions import check_conditions
from limbsmith.verify.packaging.expected import TABLE
from limbsmith.verify.packaging.headers import check_headers

ADVICE = "keep verify/packaging/expected.toml in step with the templates"
KERNELS = "tiny_portable_field.c"
FAULT = "r[0] += a_0 == 12345u;"


@pytest.mark.parametrize(
    ("name", "backends", "prime"),
    [
        ("tiny", tuple(backend.name for backend in BACKENDS), {}),
        ("e41", ("maax", "arm64", "portable", "avx2_batch", "ifma_batch"), {}),
        pytest.param("tiny", ("maax", "avx2"), {"form": "montgomery"}, marks=pytest.mark.slow),
        pytest.param("tiny", ("ifma",), {}, marks=pytest.mark.slow),
    ],
)
def test_the_table_has_all_that_the_generator_writes(small, name, backends, prime):
    folder = small(name, backends, **prime)
    report, _ = check_headers(folder.path, folder.manifest, toolchain.compiler())
    report.absorb(check_conditions(folder.path, folder.manifest))
    assert report.failures + report.notes == [], ADVICE


def test_the_table_and_the_templates_ask_the_same_of_the_compiler():
    templates = [path.read_text() for path in (ROOT / "templates").rglob("*.[ch].j2")]
    conditions = re.findall(r"(?m)^#(?:el)?if.*", re.sub(r"\\\n", "", "".join(templates)))
    asked = set(re.findall(r"(?<![\w}])_\w+", " ".join(conditions)))
    listed = {word for row in TABLE["row"] for word in row.get("macros", "").split()}
    by_features = {"__BMI2__", "__ADX__", "__AVX512*__"}  # made from the back ends' features
    assert {word for word in listed if word.startswith("_")} - by_features <= asked, ADVICE
    assert asked <= listed, ADVICE


@pytest.mark.parametrize(
    ("condition", "macro"),
    [
        ("#if defined(__PIE__)", "__PIE__"),
        ("#ifndef NDEBUG", "NDEBUG"),
        ("#if 1\n#elif NDEBUG", "NDEBUG"),
        ("#ifdef NDEBUG\n#else", "NDEBUG"),
        ("/* */ %: /*\n*/ i\\\\\nfdef NDEBUG", "NDEBUG"),
        # The generator asks these, but elsewhere.
        ("#ifdef __clang__", "__clang__"),
        ("#ifndef __OPTIMIZE__", "__OPTIMIZE__"),
        ("#if __BYTE_ORDER__ != 1234", "__BYTE_ORDER__"),
        ("#if !TINY_X86_64", "TINY_X86_64"),
    ],
)
def test_a_kernel_has_no_condition(small, tmp_path, condition, macro):
    folder = small("tiny").copy(tmp_path)
    folder.patch("tiny_portable_mul", r"r\[0\] = .*;", rf"\g<0>\n{condition}\n{FAULT}\n#endif")
    report = check_conditions(folder.path, folder.manifest)
    assert report.ok
    assert f"tiny_portable_field.c makes tiny_portable_mul depend on {macro}," in report.unproved[0]


@pytest.mark.parametrize(
    ("name", "addition", "note"),
    [
        (KERNELS, "#ifndef __OPTIMIZE__\n#define mul(a, b) 0\n#endif", "makes mul"),
        (
            KERNELS,
            "#ifdef __clang__\n#pragma weak f\n#endif",
            "makes #pragma(weak)",
        ),
        (KERNELS, "#include <assert.h>", "includes <assert.h>"),
        (KERNELS, '#include "README.md"', 'includes "README.md"'),
        (KERNELS, "??=ifdef NDEBUG\n??=endif", "has a trigraph"),
        (KERNELS, "#if __BYTE_ORDER__\nint load() {\n#endif", "has a condition"),
        (
            "tiny_config.h",
            "#ifdef __cplusplus\n#define tiny_maa_add f\n#endif",
            "makes tiny_maa_add",
        ),
        ("tiny.h", "#ifndef __OPTIMIZE__\nvoid tiny_maa_neg() {}\n#endif", "makes tiny_maa_neg"),
        ("tiny_msan.h", "#define tiny_maa_add tiny_maa_sub_msan", "has `# define tiny_maa_add"),
    ],
)
def test_nothing_hides_between_the_functions(small, tmp_path, name, addition, note):
    folder = small("tiny").copy(tmp_path)
    folder.substitute(name, r"\n(#endif\s*)?\Z", lambda end: f"\n{addition}{end[0]}")
    assert f"{name} {note}" in check_conditions(folder.path, folder.manifest).unproved[0]
