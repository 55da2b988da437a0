"""Generated code proves; with a false bound, hint or formula, it does not."""

import functools
import re
from dataclasses import replace

import pytest

import needs
from folders import ASSEMBLY, IFMA, VECTOR, Folder
from limbsmith import pipeline, toolchain
from limbsmith.compiler.bundle.writing import write_files
from limbsmith.contract import Bound
from limbsmith.contract.representation import PLAIN
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.verify.kernel.x86 import WIN64
from limbsmith.verify.objects import KEEP_LABELS
from limbsmith.verify.packaging.nasm_match import image
from searching import prove_routines

slow = pytest.mark.slow
ICELAKE = ("-march=icelake-server",)


def prove(folder, backend, routines=None, target=None, compiler=None, flags=(), win64=False):
    needs.cpu("x86-64")
    claims = folder.backend(backend)
    if routines is None:
        routines = [r for r in claims.routines if r.style == "assembly" or not win64]
        # An inversion by divsteps is proved as a whole function.
        routines = [r for r in routines if not r.symbol.endswith("_invert")]
        routines = [r for r in routines if r.status.startswith("proved")]

    def build(chosen, *more):
        options = (*flags, *more)
        return {r.source: folder.objects(r.source, compiler, options)[0] for r in chosen}

    return prove_routines(
        build(routines, *[f"-D{folder.macro('ABI_WIN64')}"] * win64),
        routines,
        target or folder.manifest.target,
        claims.features,
        marked=build([r for r in routines if r.cuts and r.style == "c"], *KEEP_LABELS),
        abi=WIN64 if win64 else None,
    )


def failures(verdicts):
    assert verdicts
    return [f"{v.symbol}: {v.reason}" for v in verdicts if not v.proved]


def routine(folder, backend, name):
    symbol = f"{folder.prefix}_{backend}_{name}"
    return next(r for r in folder.backend(backend).routines if r.symbol == symbol)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Folders whose manifests say what is to be proved, before anything has been."""

    @functools.cache
    def folder(target, backends):
        place = tmp_path_factory.mktemp("folder")
        bundle = pipeline.build(packaged_catalog().resolve(target), backends, proved=True)
        write_files(bundle, place / "files")
        return Folder(place / "files", place)

    return folder


@pytest.fixture
def maax(generated):
    return generated("curve25519", ("maax",))


@pytest.mark.parametrize("win64", [False, True])
def test_curve25519(maax, win64):
    assert failures(prove(maax, "maax", win64=win64)) == []


@slow
@pytest.mark.parametrize("backend", ASSEMBLY)
@pytest.mark.parametrize("prime", ["2^89-1", "2^256-189", "2^192-2^64-1", "2^256-4294968273"])
def test_primes_of_every_shape(generated, prime, backend):
    assert failures(prove(generated(prime, (backend,)), backend)) == []


@pytest.mark.parametrize(
    ("target", "backend", "compiler", "flags"),
    [
        ("2^127-1", "portable", "cc", ("-fstack-protector-all",)),
        # `make` proves these with gcc
        *(
            pytest.param("curve25519", backend, "clang", (), marks=slow)
            for backend in ("portable", *VECTOR, *IFMA)
        ),
        # gcc subtracts last in a Karatsuba column, so its high word may seem negative
        pytest.param("2^768-825", "portable", "gcc", (), marks=slow),
        # and before that it adds the high words of other columns, which may seem negative too
        pytest.param("2^960-2^128-1", "portable", "gcc", (), marks=slow),
        # clang merges a shift into a product, and adds only a product's low word to the top limb
        pytest.param("0x4943be9327304c5f000000000200002f", "portable", "clang", (), marks=slow),
        pytest.param("2^256+2^196-1", "portable", "clang", (), marks=slow),
        # clang leaves a bit out of a mask here, knowing that a square is 0 or 1 modulo 4
        pytest.param("kl2663", "portable", "clang", (), marks=slow),
        # with AVX-512 at hand, gcc blends under masks, and clang gathers and has funnel shifts
        pytest.param("2^130-5", "avx2_batch", "gcc", ICELAKE, marks=slow),
        pytest.param("kl2519", "avx2_batch", "clang", ICELAKE, marks=slow),
        pytest.param("curve25519", "portable", "clang", ICELAKE, marks=slow),
    ],
)
def test_compiled_c(generated, target, backend, compiler, flags):
    folder = generated(target, (backend,))
    assert failures(prove(folder, backend, compiler=needs.tool(compiler), flags=flags)) == []


@pytest.mark.matrix
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(
    "prime",
    ["2^89-1", "2^256-189", "2^256-4294968273", "2^192-2^64-1", "2^521-1", "2^251+17*2^192+1"],
)
def test_ifma_on_primes_of_every_shape(generated, prime, compiler):
    folder = generated(prime, ("ifma_batch",))
    assert failures(prove(folder, "ifma_batch", compiler=needs.tool(compiler))) == []


def test_c_may_use_only_what_its_back_end_and_its_flags_allow(generated):
    needs.cpu("x86-64")
    folder = generated("2^127-1", ("portable",))
    mul = routine(folder, "portable", "mul")
    objects = {mul.source: folder.objects(mul.source, flags=ICELAKE)[0]}
    for command, allowed in (("cc -march=x86-64", False), (f"cc {ICELAKE[0]}", True)):
        baseline = toolchain.compiler(command).features
        (verdict,) = prove_routines(objects, [mul], folder.manifest.target, [], baseline=baseline)
        assert (verdict.proved, verdict.violation) == (allowed, not allowed)


def test_only_the_back_ends_own_instructions_may_be_used(maax):
    mul = routine(maax, "maax", "mul")
    objects = {mul.source: maax.objects(mul.source)[0]}
    (verdict,) = prove_routines(objects, [mul], maax.manifest.target, ["bmi2"])
    assert verdict.violation
    assert "needs adx" in verdict.reason


@pytest.mark.parametrize("prime", ["0x48996c83", pytest.param("nistp256", marks=slow)])
def test_montgomery_form_is_part_of_the_contract(generated, prime):
    folder = generated(prime, ("maa",))
    assert failures(prove(folder, "maa")) == []
    mul, sqr, nsqr, invert = (
        routine(folder, "maa", name) for name in ("mul", "sqr", "nsqr", "invert_fermat")
    )
    for false in (plain(mul), replace(mul, inputs=plain(mul).inputs)):
        assert prove(folder, "maa", [false])[0].violation
    changing = replace(nsqr, outputs=plain(nsqr).outputs)
    assert "changes its representation" in prove(folder, "maa", [changing])[0].reason
    verdict = prove(folder, "maa", [plain(invert), mul, sqr, nsqr])[0]
    assert "is in another representation" in verdict.reason


def plain(routine):
    inputs, outputs = (
        tuple(replace(x, representation=PLAIN) for x in elements)
        for elements in (routine.inputs, routine.outputs)
    )
    return replace(routine, inputs=inputs, outputs=outputs)


def halved(bound):
    return Bound.of_value(bound.value // 2, count=len(bound.limbs))


def test_a_false_output_bound_gets_a_counterexample(maax):
    mul = routine(maax, "maax", "mul")
    (output,) = mul.outputs
    false = replace(mul, outputs=(replace(output, bound=halved(output.bound)),))
    (verdict,) = prove(maax, "maax", [false])
    assert verdict.violation
    assert verdict.counterexample.keys() == {element.name for element in mul.inputs}


def false_hints(step):
    for i, cut in enumerate(step.cuts):
        first, second, *rest = cut.places
        changes = [{"bound": halved(halved(cut.bound))}, {"places": (second, first, *rest)}]
        changes += [{"places": ("=0", second, *rest)}, {"places": ("3:rip", second, *rest)}]
        if cut.operation in ("sub", "select"):
            changes.append({"operands": (*cut.operands[:-2], *cut.operands[:-3:-1])})
        changes.append({"operation": "reduce", "operands": cut.operands[-1:], "constant": 0})
        changes.append({"name": step.inputs[0].name})
        for change in changes:
            if replace(cut, **change) != cut:
                yield replace(
                    step, cuts=(*step.cuts[:i], replace(cut, **change), *step.cuts[i + 1 :])
                )
    yield replace(step, results=step.results[::-1])
    yield replace(step, results=())


@pytest.mark.parametrize("every", [17, pytest.param(2, marks=slow)])
def test_false_hints(maax, every):
    steps = list(false_hints(routine(maax, "maax", "ladder_step")))[::-every]
    assert len(failures(prove(maax, "maax", steps))) == len(steps) > 5


def test_the_formula_must_be_that_of_the_curve(maax):
    target = maax.manifest.target
    other = replace(target, curve=replace(target.curve, A=target.curve.A + 4))
    (verdict,) = prove(maax, "maax", [routine(maax, "maax", "ladder_step")], other)
    assert re.fullmatch("the formula for .* is not the model's", verdict.reason)
    assert verdict.refuted


def test_the_exponent_of_an_inversion_must_be_p_minus_2(maax, tmp_path):
    copy, invert = maax.copy(tmp_path), routine(maax, "maax", "invert_fermat")
    longer = r"(nsqr\b.*, )(\d+u?)\);"
    copy.edit(invert.source, lambda x: re.sub(longer, r"\1\2 + 1);", x, count=1))
    assert failures(prove(copy, "maax")) == [
        f"{invert.symbol}: the formula for r is not the model's"
    ]


def test_a_static_function_does_not_inherit_the_contract_of_its_name(maax, tmp_path):
    needs.cpu("x86-64")
    invert, mul = routine(maax, "maax", "invert_fermat"), routine(maax, "maax", "mul")
    for linkage, proved in [("extern", True), ("static", False)]:
        body = ";" if proved else "{ r[0] = a[0] ^ b[0]; }"
        (tmp_path / "f.c").write_text(
            f"{linkage} void {mul.symbol}(long *r, long *a, long *b) {body}\n"
            f"void f(long *r, long *a) {{ {mul.symbol}(r, a, a); }}\n"
        )
        built = toolchain.compile_object(tmp_path / "f.c", tmp_path / "f.o", ["-O0"])
        objects = {"f.c": built, mul.source: maax.objects(mul.source)[0]}
        square = replace(invert, symbol="f", source="f.c", operation="sqr")
        verdicts = prove_routines(objects, [square, mul], maax.manifest.target, ["bmi2", "adx"])
        assert verdicts[0].proved == proved


def test_a_call_needs_a_proved_callee_that_accepts_its_operands(maax):
    invert, mul = routine(maax, "maax", "invert_fermat"), routine(maax, "maax", "mul")
    others = [routine(maax, "maax", name) for name in ("sqr", "nsqr")]
    narrow = tuple(replace(x, bound=halved(halved(halved(x.bound)))) for x in mul.inputs)
    for callees, reason in [
        ([], "which has no contract"),
        ([replace(mul, cuts=routine(maax, "maax", "ladder_step").cuts)], "which is not proved"),
        ([replace(mul, inputs=narrow)], "may exceed its bound"),
    ]:
        verdict = prove(maax, "maax", [invert, *others, *callees])[0]
        assert not verdict.proved
        assert reason in verdict.reason


@pytest.mark.parametrize("compiler", ["cc", pytest.param("clang", marks=slow)])
def test_keeping_the_marks_changes_no_code(generated, compiler):
    needs.cpu("x86-64")
    folder = generated("2^89-1", ("portable",))
    source = folder.backend("portable").routines[0].source
    plain, kept = (folder.objects(source, needs.tool(compiler), x)[0] for x in ((), KEEP_LABELS))
    assert image(plain).sections == image(kept).sections
    assert image(plain).relocations == image(kept).relocations
