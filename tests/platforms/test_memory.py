"""Secrets leave the stack, the stack is as small as stated, and the sanitizers find nothing."""

import re
from dataclasses import replace

import pytest

import needs
from folders import EDWARDS, IFMA, KUMMER, MONTGOMERY, ROOT
from limbsmith import toolchain
from limbsmith.verify.testing import field_api, running
from limbsmith.verify.testing.constant_time import secret_calls
from limbsmith.verify.testing.harness import Buffer, Call
from marks import OPTIMISERS, matrix, slow

pytestmark = pytest.mark.slow

PAINTER = ROOT / "tests" / "platforms" / "programs" / "painted_stack.c"
PAINT = 0xEE


def with_secret(call, flip, size):
    """`call` with other secrets, and a sixth argument to take the image of the stack."""
    arguments = [
        replace(a, data=bytes(x ^ (flip * i) % 251 for i, x in enumerate(a.data, 1)))
        if isinstance(a, Buffer) and a.secret
        else a
        for a in call.arguments
    ]
    image = Buffer(bytes(size))
    return Call(call.symbol, (*arguments, *[0] * (5 - len(arguments)), image))


def stacks_after(harness, call, size):
    """What `call` leaves on the stack, from its deepest write up, for each of several secrets."""
    calls = [with_secret(call, flip, size) for flip in (1, 17, 101, 33, 77, 190)]
    stacks = [o.after[c.arguments[5]] for c, o in zip(calls, harness.run(calls), strict=True)]
    used = [s[: -int.from_bytes(s[-8:], "little")].lstrip(bytes([PAINT])) for s in stacks]
    return used[1:]  # the first call also fills caches, such as that of CPUID


def stack_faults(folder, compiler=None, flags=()):
    header = toolchain.run(["cc", "-O2", *flags, "-E", "-dM", folder.path / f"{folder.prefix}.h"])
    stated = int(re.search(rf"#define {folder.macro('STACK_BYTES')} (\d+)", header)[1])
    size = stated + (1 << 17)
    options = ["-DHARNESS_CALL=on_painted_stack", f"-DSTACK_SIZE={size}", f"-DPAINT={PAINT}"]
    objects = [PAINTER, *folder.objects(compiler=compiler, flags=flags)]
    harness = folder.harness(objects, compiler, options)
    faults = []
    for backend in (*running.supported(folder.manifest, harness), None):
        for call in secret_calls(folder.manifest, backend):
            first, *others = stacks_after(harness, call, size)
            second = next((other for other in others if other != first), first)
            assert len(first) > 256
            if len(first) > stated:
                faults.append(f"{call.symbol} uses {len(first)} bytes, not {stated}")
            if first != second:
                depths = [
                    len(first) - i for i, x in enumerate(first[: len(second)]) if x != second[i]
                ]
                faults.append(f"{call.symbol} leaves secrets {depths[-1]} to {depths[0]} deep")
    return faults


def test_the_stack_is_wiped_and_as_small_as_stated(x25519):
    assert stack_faults(x25519) == []


def test_a_secret_left_behind_is_caught(generated, tmp_path):
    needs.cpu("adx", "bmi2")
    folder = generated("m4698", ("maax",)).copy(tmp_path)
    folder.wrap(
        "m4698_maax.c",
        "int m4698_maax_scalarmult(uint8_t *out, const uint8_t *scalar, const uint8_t *u)",
        "volatile uint8_t copy[40000]; int status = original(out, scalar, u);"
        "copy[0] = scalar[5]; return status;",
    )
    faults = " ".join(stack_faults(folder))
    assert "m4698_maax_scalarmult leaves secrets" in faults
    assert "m4698_maax_scalarmult uses" in faults


@pytest.mark.parametrize(("compiler", "level"), OPTIMISERS)
def test_the_stack_under_every_optimiser(x25519, compiler, level):
    assert stack_faults(x25519, needs.tool(compiler), [level]) == []


def test_the_stack_of_an_edwards_curve(generated):
    assert stack_faults(generated("ed25519")) == []


@pytest.mark.matrix
@pytest.mark.parametrize("level", ["-O1", "-O2", "-Os"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_stack_with_ifma_alone(generated, compiler, level):
    """No larger back end's figure then hides theirs, and dispatch must pick them."""
    needs.cpu("avx512ifma")
    assert stack_faults(generated("curve25519", IFMA), needs.tool(compiler), [level]) == []


def test_the_stack_on_aarch64(x25519):
    needs.tool("qemu-aarch64")
    needs.tool("aarch64-linux-gnu-gcc")
    assert stack_faults(x25519, "aarch64-linux-gnu-gcc") == []


@pytest.mark.matrix
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("name", MONTGOMERY[1:] + KUMMER + EDWARDS)
def test_the_stack_of_every_curve(generated, name, compiler):
    assert stack_faults(generated(name), needs.tool(compiler)) == []


@pytest.mark.parametrize(
    ("name", "compiler"),
    [matrix("curve25519", "gcc"), slow("curve25519", "clang"), slow("2^130-5", "clang")],
)
def test_sanitizers_find_nothing(generated, name, compiler):
    """The harness passes buffers of odd alignment, and buffers that end at an unreadable page."""
    folder, builder = generated(name), toolchain.compiler(needs.tool(compiler))
    flags = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    harness = folder.harness(folder.objects(compiler=compiler, flags=flags), compiler, flags)
    for backend in (*folder.manifest.backends, None):
        assert running.check_backend(folder.manifest, backend, harness, builder).failures == []


@pytest.mark.parametrize(
    ("target", "level"),
    [
        ("2^130-5", "-O2"),
        *(pytest.param("2^251+17*2^192+1", x, marks=pytest.mark.slow) for x in ("-O0", "-O2")),
    ],
)
def test_the_field_api_keeps_to_its_stack(generated, target, level):
    folder = generated(target, ("maax", "portable"))
    header = toolchain.run(["cc", level, "-E", "-dM", folder.path / f"{folder.prefix}.h"])
    stated = int(re.search(rf"#define {folder.macro('FE_STACK_BYTES')} (\d+)", header)[1])
    size = stated + (1 << 17)
    options = ["-DHARNESS_CALL=on_painted_stack", f"-DSTACK_SIZE={size}", f"-DPAINT={PAINT}"]
    harness = folder.harness([PAINTER, *folder.objects(flags=[level])], flags=options)
    calls = [with_secret(call, 0, size) for call in field_api.secret_calls(folder.manifest)]
    stacks = (o.after[c.arguments[5]] for c, o in zip(calls, harness.run(calls), strict=True))
    used = [len(s[: -int.from_bytes(s[-8:], "little")].lstrip(bytes([PAINT]))) for s in stacks]
    assert stated // 8 < max(used) <= stated


@pytest.mark.parametrize(
    ("backend", "compiler"), [("arm64", "aarch64-linux-gnu-gcc"), ("portable32", "cc")]
)
def test_the_stack_of_other_targets(generated, backend, compiler):
    needs.tool("qemu-aarch64")
    assert stack_faults(generated("curve25519", (backend,)), needs.tool(compiler)) == []
