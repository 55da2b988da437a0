"""How an x86-64 CPU tells what it has: `cpuid` and `xgetbv` give unknowns that are public."""

from limbsmith.verify.kernel.algebra.graph import PUBLIC, Node
from limbsmith.verify.kernel.execution.instruction_set import Reported
from limbsmith.verify.kernel.execution.state import State
from limbsmith.verify.kernel.verdict import NotProvedError
from limbsmith.verify.kernel.x86.decoder import RAX, RBX, RCX, RDX, Instruction

_WORD = (1 << 32) - 1


def _asked(state: State, register: int) -> int:
    return state.known(state.graph.low(state.registers[register], 32), "what it asks the CPU")


def _answer(state: State, word: tuple[object, ...]) -> Node:
    """Only features stay the same. Other words, such as the core's number, change between calls."""
    lasting = any(word == each.word for reported in REPORTS.values() for each in reported)
    return state.graph.symbol(word, 32, PUBLIC) if lasting else state.graph.fresh(32, PUBLIC)


def _cpuid(state: State, instruction: Instruction) -> None:
    leaf = _asked(state, RAX), _asked(state, RCX)
    for register in (RAX, RBX, RCX, RDX):
        state.registers[register] = _answer(state, ("cpuid", *leaf, register))


def _xgetbv(state: State, instruction: Instruction) -> None:
    if _asked(state, RCX):
        raise NotProvedError("reads a register that not every CPU has")
    for register in (RAX, RDX):
        state.registers[register] = _answer(state, ("xcr0", register))


RULES = {"cpuid": _cpuid, "xgetbv": _xgetbv}


def _set(word: tuple[object, ...], *bits: int) -> Reported:
    mask = sum(1 << bit for bit in bits)
    return Reported(word, mask, mask)


def _extended(*bits: int) -> tuple[Reported, ...]:
    """Leaf 7 means something only if leaf 0 says that it exists."""
    return Reported(("cpuid", 0, 0, RAX), _WORD, 7), _set(("cpuid", 7, 0, RBX), *bits)


_BASIC, _SAVED = ("cpuid", 1, 0, RCX), ("xcr0", RAX)
# Vector registers are usable only if the system saves them.
_AVX2 = (_set(_BASIC, 27, 28), _set(_SAVED, 1, 2), *_extended(5))
_AVX512 = (*_AVX2, _set(_SAVED, 5, 6, 7), *_extended(16))

REPORTS = {
    "xsave": (_set(_BASIC, 27),),  # OSXSAVE, without which `xgetbv` faults
    "bmi2": _extended(8),
    "adx": _extended(19),
    "avx2": _AVX2,
    "avx512f": _AVX512,
    "avx512dq": (*_AVX512, *_extended(17)),
    "avx512vl": (*_AVX512, *_extended(31)),
    "avx512ifma": (*_AVX512, *_extended(21)),
}
