"""`--small`: what it takes on a microcontroller, and that it is still proved and still wipes."""

import random
from dataclasses import replace

import pytest

import footprints
import limbsmith
import selftests
from folders import ROOT
from limbsmith import toolchain
from limbsmith.errors import InputError
from limbsmith.spec.catalog import load_catalog
from limbsmith.verify.claims.composition import check_composition
from marks import matrix, slow

E41 = ROOT / "tests/verify/format2/e41/spec.toml"
FRESH = """
[curve.fresh]
prime = "2^255-921"
A = 100002
cofactor = 4
base = 9
"""
DH, SIGNING = ("scalarmult", "scalarmult_base"), ("keypair", "sign", "verify")
SECRET = bytes(range(200))


@pytest.fixture
def small(generated):
    def folder(name, spec=E41):
        name, _, single = name.partition(" --")
        options = {"small": True, "table_bytes": None, "single_file": bool(single)}
        target = replace(load_catalog(spec).resolve(name), **options)
        return generated(target, ("portable32",), prefix="t")

    return folder


def measured(folder, work):
    """The stack and the instructions of each main function."""
    program = footprints.program(folder, work, options=("-Os", "-DMAIN_ONLY"))
    stacks = {name: len(call.stack) for name, call in footprints.calls(program, SECRET).items()}
    return stacks, footprints.instructions(program, SECRET)


# The figures of docs/speed.md, rounded up. Each is below Monocypher's count of instructions.


@pytest.mark.slow
def test_x25519_keeps_its_size_and_a_fresh_prime_is_near(small, tmp_path):
    (tmp_path / "fresh.toml").write_text(FRESH)
    for folder, share in (small("curve25519"), 1), (small("fresh", tmp_path / "fresh.toml"), 1.05):
        stacks, counts = measured(folder, tmp_path)
        assert footprints.flash(folder, DH, tmp_path) <= 3600 * share
        assert max(stacks[name] for name in DH) <= 950 * share
        assert max(counts[name] for name in DH) <= 1_180_000 * share


@pytest.mark.slow
def test_ed25519_keeps_its_size(small, tmp_path):
    folder = small("ed25519")
    stacks, counts = measured(folder, tmp_path)
    assert footprints.flash(folder, SIGNING, tmp_path) <= 9900
    assert stacks["signer_sign"] <= stacks["sign"] <= 1470
    assert stacks["verify"] <= 1720
    assert counts["signer_sign"] <= 617_000
    assert counts["verify"] <= 1_650_000  # it varies with the scalars


@pytest.mark.parametrize(
    ("name", "compiler", "core", "level"),
    [
        *(slow("ed25519", compiler, "cortex-m4", "-Os") for compiler in ("gcc", "clang")),
        slow("curve25519", "gcc", "rv32imc", "-O2"),
        slow("curve25519 --single-file", "gcc", "cortex-m4", "-Os"),
        *(matrix("ed25519 --single-file", cc, "cortex-m4", "-Os") for cc in ("gcc", "clang")),
        *(slow("curve25519", "clang", core, "-Os") for core in ("cortex-m0", "rv32imc")),
        *(
            matrix(name, compiler, core, level)
            for name in ("e41", "kl2519", "ed448", "m1504058")
            for compiler, level in (("gcc", "-Os"), ("clang", "-Os"), ("clang", "-Oz"))
            for core in ("cortex-m0", "cortex-m3", "cortex-m4", "rv32imc")
        ),
    ],
)
def test_the_tight_wipe_reaches_all_that_a_call_used(small, name, compiler, core, level, tmp_path):
    def run(secret, wiping):
        program = footprints.program(small(name), tmp_path, compiler, core, [level], wiping)
        return footprints.calls(program, random.Random(secret).randbytes(200), core)

    wiped = run(1, True)
    assert wiped == run(2, True)
    assert [function for function, call in wiped.items() if len(call.stack) > call.stated] == []
    if "single-file" not in name:  # there the linker cannot take the wipe out
        unwiped = run(1, False)
        assert unwiped != run(2, False)
        assert min(len(call.stack) - len(unwiped[x].stack) for x, call in wiped.items()) >= 32


@pytest.mark.parametrize(
    ("compiler", "core"),
    [
        slow("gcc", "rv32imc"),
        slow("gcc", "cortex-m4"),
        matrix("gcc", "cortex-m0"),
        *(matrix("clang", core) for core in ("rv32imc", "cortex-m4", "cortex-m0")),
    ],
)
def test_a_usual_folder_leaves_nothing_on_a_small_core_either(generated, compiler, core, tmp_path):
    target = replace(load_catalog(E41).resolve("curve25519"), table_bytes=0)
    folder = generated(target, ("portable32",), prefix="t")
    program = footprints.program(folder, tmp_path, compiler, core, ["-Os"])
    secrets = (random.Random(seed).randbytes(200) for seed in (1, 2))
    first, second = (footprints.calls(program, secret, core) for secret in secrets)
    assert first and first == second


@pytest.mark.slow
def test_a_small_folder_is_proved_and_has_one_back_end(tmp_path):
    (made,) = limbsmith.generate("2^89-1", out=tmp_path, small=True, strict=True, api="field")
    assert made.backends == ("portable32",)
    assert made.target.inversion == "fermat"
    assert "uint64_t opaque[2];" in (made.folder / f"{made.target.name}_fe.h").read_text()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        slow("curve25519", {"api": ("dh",)}),
        slow("ed25519", {"api": ("sign",), "single_file": True}),
        *(matrix(name, {"table_bytes": 2048}) for name in ("e41", "curve25519")),
        *(matrix(name, {}) for name in ("kl2519", "ed448", "nistp256", "nistp384")),
    ],
)
def test_every_shape_is_proved(name, options, tmp_path):
    target = replace(load_catalog(E41).resolve(name), small=True, **options)
    (made,) = limbsmith.generate(target, out=tmp_path, strict=True)
    assert made.report.proved


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ["clang", "-std=c99", "-U__GNUC__", "-U__clang__", "-U__SIZEOF_INT128__", "-ffreestanding"],
        ["clang", "-xc++"],
    ],
    ids=["standard C", "C++"],
)
def test_other_builds_give_the_same_answers(small, command, tmp_path):
    folder = small("e41")
    objects = folder.objects("*.c", command[0], [*command[1:], "-O1", "-Wno-unused-function"])
    inputs, flags = [folder.path / "test/selftest.c", *objects], ["-iquote", str(folder.path)]
    program = toolchain.build_program(inputs, tmp_path / "selftest", flags)
    assert selftests.checked(toolchain.run([program])) == {"portable32"}


def test_only_a_small_folder_may_claim_packed_limbs(small):
    manifest = small("2^89-1").manifest
    assert check_composition(manifest).failures == []
    usual = replace(manifest, target=replace(manifest.target, small=False))
    (failure,) = check_composition(usual).failures
    assert "limbs are not of the size" in failure


@pytest.mark.parametrize("backend", ["maax", "arm64", "avx2_batch"])
def test_a_back_end_that_is_not_plain_c_is_refused(backend, tmp_path):
    with pytest.raises(InputError, match=f"--small cannot go with {backend}, .*portable32"):
        limbsmith.generate("2^89-1", backends=backend, out=tmp_path, small=True)


def test_explain_covers_the_back_end_that_a_small_target_gets(tmp_path):
    spec = tmp_path / "spec.toml"
    spec.write_text(FRESH + "small = true\n")
    assert [plan.name for plan in limbsmith.explain("fresh", spec).backends] == ["portable32"]


def test_divsteps_are_refused(tmp_path):
    spec = tmp_path / "spec.toml"
    spec.write_text(FRESH + 'small = true\ninversion = "divsteps"\n')
    with pytest.raises(InputError, match='small cannot go with inversion = "divsteps"'):
        load_catalog(spec).resolve("fresh")
