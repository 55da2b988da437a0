"""The one field API agrees with Python's integers, and its checks notice when it does not."""

import ctypes
import subprocess
from dataclasses import replace
from random import Random

import gmpy2
import pytest

import needs
from folders import Folder
from limbsmith import pipeline, toolchain
from limbsmith.compiler.backends import choose
from limbsmith.compiler.backends.scalar_field import scalar_field
from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.bundle.writing import write_files
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.testing import field_api
from limbsmith.verify.testing.harness import Harness
from marks import slow

FOLDED = "2^130-5"
SHORTEST = "2^31-1"
TWO_ADIC = "2^251+17*2^192+1"
BOTH = ("maax", "portable")


def prime_with_twos(twos, bits):
    return next(
        p for k in range(1, 9999, 2) if gmpy2.is_prime(p := (1 << bits - 1) + (k << twos) + 1)
    )


def harness_of(folder, manifest, work, compiler=None, flags=(), launcher=None, options=()):
    symbols = [*field_api.checks(manifest)]
    symbols += [f"{manifest.prefix}_{backend.name}_supported" for backend in manifest.backends]
    objects = folder.objects(compiler=compiler, flags=flags)
    return Harness.build(objects, symbols, work, toolchain.compiler(compiler), options, launcher)


def faults(folder, work, field=0, **options):
    manifest = folder.manifest.by_field[field]
    harness = harness_of(folder, manifest, work, **options)
    found = {symbol: check(harness) for symbol, check in field_api.checks(manifest).items()}
    assert len(found) > 20
    return {symbol: fault for symbol, fault in found.items() if fault}


@pytest.mark.parametrize(
    ("target", "backends"),
    [
        (FOLDED, BOTH),
        (SHORTEST, BOTH),
        (str(prime_with_twos(27, 64)), BOTH),
        slow(FOLDED, ("avx2_batch",)),
        slow(FOLDED, ("maax", "avx2")),
        slow(TWO_ADIC, BOTH),
        slow("2^255-19", ("mxaa", "maa", "maa_unsat")),
        slow(str(prime_with_twos(3, 65)), BOTH),
        pytest.param(str(prime_with_twos(1200, 1280)), ("maax",), marks=pytest.mark.matrix),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "+".join(value),
)
def test_every_function_on_every_back_end(generated, target, backends, tmp_path):
    needs.cpu("adx", "bmi2", "avx2")
    assert faults(generated(target, backends), tmp_path) == {}


@pytest.mark.slow
def test_fermat_inversion_is_used_when_the_spec_asks(tmp_path):
    needs.cpu("adx", "bmi2", "avx2")
    target = replace(packaged_catalog().resolve(FOLDED), inversion="fermat")
    write_files(pipeline.build(target, ["maax", "avx2_batch"]), tmp_path / "folder")
    folder = Folder(tmp_path / "folder", tmp_path)
    assert faults(folder, tmp_path) == {}
    assert "divsteps" not in toolchain.run(["nm", *folder.objects("*_fe_invert.c")])


@pytest.mark.parametrize(
    ("chosen", "wanted"),
    [
        ("maax maa arm64 portable portable32 ifma", "maax arm64 portable portable32"),
        ("maa maa_unsat", "maa"),
        ("maax mxaa", "maax portable"),
        ("portable avx2", "portable"),
        ("avx2", "portable"),
    ],
)
def test_scalars_run_wherever_the_curve_does(chosen, wanted):
    target = packaged_catalog().resolve("m4698")
    _, rows = scalar_field(Request(target, "m4698"), choose(target, chosen.split()))
    assert [row.name for row in rows] == wanted.split()
    unknown = replace(target, curve=replace(target.curve, order=None))
    assert scalar_field(Request(unknown, "m4698"), rows) is None


def test_the_scalars_of_a_curve(generated, tmp_path):
    needs.cpu("adx", "bmi2")
    folder = generated("m4698", ("maax",))
    curve, (scalars,) = folder.manifest.target.curve, folder.manifest.fields
    assert scalars.prime.p * curve.cofactor == curve.order
    assert [backend.name for backend in scalars.backends] == ["maax"]
    assert faults(folder, tmp_path, field=1) == {}


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["-DP130_5_BACKEND=portable", "-march=broadwell"])
def test_builds_that_need_not_ask_the_cpu(generated, flag, tmp_path):
    needs.cpu("adx", "bmi2", "avx2")
    folder = generated(FOLDED, BOTH)
    assert faults(folder, tmp_path, flags=[flag]) == {}
    assert "cpu_has" not in toolchain.run(["nm", *folder.objects("*_fe.c", flags=[flag])])


@pytest.mark.slow
def test_on_aarch64(generated, tmp_path):
    needs.tool("qemu-aarch64")
    compiler = needs.tool("aarch64-linux-gnu-gcc")
    assert faults(generated(FOLDED, BOTH), tmp_path, compiler=compiler) == {}


@pytest.mark.parametrize("backends", [BOTH, slow(("maax", "avx2"))], ids="+".join)
def test_on_a_cpu_that_lacks_the_first_choice(generated, backends, tmp_path):
    needs.cpu("x86-64")
    launcher = [needs.tool("qemu-x86_64"), "-cpu", "Haswell"]
    folder = generated(FOLDED, backends)
    harness = harness_of(folder, folder.manifest, tmp_path, launcher=launcher)
    checks = field_api.checks(folder.manifest)
    assert checks["p130_5_fe_supported"](harness) is None
    assert checks["p130_5_fe_mul"](harness) is None


def test_with_no_back_end_it_says_so_and_then_stops(generated, tmp_path):
    needs.cpu("x86-64")
    folder = generated(FOLDED, ("maax",))
    (tmp_path / "main.c").write_text(
        f"""#include "{folder.path}/p130_5.h"
        int main(int count, char **words) {{
            static p130_5_fe x;
            if (count > 1) p130_5_fe_sqr(&x, &x);
            return p130_5_fe_supported();
        }}"""
    )
    program = toolchain.build_program([tmp_path / "main.c", *folder.objects()], tmp_path / "main")
    command = [needs.tool("qemu-x86_64"), "-cpu", "Nehalem", program]
    assert subprocess.run(command, capture_output=True).returncode == 0
    assert subprocess.run([*command, "square"], capture_output=True, cwd=tmp_path).returncode < 0


@pytest.mark.parametrize(
    ("file", "right", "wrong", "function"),
    [
        ("fe.c", "p130_5_portable_##call", "p130_5_maax_##call", "mul"),
        ("fe.c", "answer[0] - 1", "0", "decode"),
        ("fe_invert.c", "zero.opaque", "own.opaque", "invert_batch"),
        slow("fe_invert.c", "a + done", "a", "invert_batch"),
        slow("fe_sqrt.c", "return found", "return 1", "sqrt"),
    ],
)
def test_a_fault_is_caught(generated, file, right, wrong, function, tmp_path):
    needs.cpu("adx", "bmi2")
    good = generated(FOLDED, BOTH)
    folder = good.copy(tmp_path)
    folder.edit(f"p130_5_{file}", lambda text: text.replace(right, wrong))
    objects = [path for path in good.objects() if path.name != f"p130_5_{file}.o"]
    checks = field_api.checks(folder.manifest)
    objects += folder.objects(f"p130_5_{file}")
    harness = Harness.build(objects, checks, tmp_path, toolchain.compiler())
    assert checks[f"p130_5_fe_{function}"](harness).startswith(f"p130_5_fe_{function} ")


@pytest.mark.slow
@pytest.mark.parametrize("level", ["-O1", "-O2", "-O3", "-Os"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_nothing_branches_on_a_secret(generated, compiler, level, tmp_path):
    folder = generated(str(prime_with_twos(27, 64)), BOTH)
    harness = harness_of(
        folder,
        folder.manifest,
        tmp_path,
        needs.tool(compiler),
        [level],
        [needs.tool("valgrind"), "--quiet"],
        ["-DHARNESS_VALGRIND"],
    )
    calls = field_api.secret_calls(folder.manifest)
    leaks = {c.symbol for c, done in zip(calls, harness.run(calls), strict=True) if done.leaks}
    assert leaks == set()


def test_as_a_user_sees_it(generated, tmp_path):
    """From bytes to bytes through a shared library, knowing nothing of limbs or of the model."""
    folder, p = generated(FOLDED, BOTH), 2**130 - 5
    path = toolchain.build_program(folder.objects(), tmp_path / "library.so", ["-shared"])
    library, random = ctypes.CDLL(str(path)), Random(0)
    for _ in range(50):
        string, exponent = random.randbytes(random.randrange(99)), random.randbytes(9)
        a, r, out = (ctypes.create_string_buffer(size) for size in (64, 64, 17))
        library.p130_5_fe_reduce_bytes_be(a, string, ctypes.c_size_t(len(string)))
        library.p130_5_fe_pow(r, a, exponent, ctypes.c_size_t(9))
        library.p130_5_fe_sqr(r, r)
        assert library.p130_5_fe_sqrt(r, r) == 0
        library.p130_5_fe_encode(out, r)
        power = pow(int.from_bytes(string, "big"), int.from_bytes(exponent, "little"), p)
        assert int.from_bytes(out.raw, "little") == (p - power if power % 2 else power)


@pytest.mark.parametrize("bit", [0, 1, 2, 1 << 32, 1 << 63, (1 << 64) - 1])
def test_any_bit_that_is_not_0_counts_as_1(generated, bit, tmp_path):
    objects = generated(FOLDED, BOTH).objects()
    library = ctypes.CDLL(str(toolchain.build_program(objects, tmp_path / "t.so", ["-shared"])))
    a, b, r = (ctypes.create_string_buffer(64) for _ in "abr")
    library.p130_5_fe_from_u64(b, ctypes.c_uint64(7))
    library.p130_5_fe_select(r, a, b, ctypes.c_uint64(bit))
    library.p130_5_fe_cswap(a, b, ctypes.c_uint64(bit))
    assert [library.p130_5_fe_is_zero(x) for x in (r, a, b)] == [bit == 0, bit == 0, bit != 0]


def test_a_program_links_only_what_it_calls(generated, tmp_path):
    folder = generated("m4698", ("maax",))
    toolchain.run(["ar", "rcs", tmp_path / "library.a", *folder.objects()])

    def linked(statement):
        source = tmp_path / "main.c"
        source.write_text(f'#include "{folder.path}/m4698.h"\nint main(void) {{ {statement}; }}')
        toolchain.run(["cc", source, tmp_path / "library.a", "-o", tmp_path / "main"])
        return toolchain.run(["nm", tmp_path / "main"])

    product = linked("static m4698_fe x; m4698_fe_mul(&x, &x, &x)")
    assert "m4698_maax_mul" in product
    assert not any(word in product for word in ("scalarmult", "divsteps", "sqrt", "_sc_"))
    exchange = linked("static uint8_t k[32]; return m4698_scalarmult_base(k, k)")
    assert not any(word in exchange for word in ("m4698_fe_", "_sc_"))
