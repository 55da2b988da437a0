"""The names, types and bounds of fiat-crypto's 64-bit C files, which `compat = "fiat"` adds."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from limbsmith.contract.bound import BIT, Bound
from limbsmith.contract.representation import PLAIN, Representation
from limbsmith.contract.routine import Argument, Element, Kind, Routine
from limbsmith.spec import Prime, Target

_WORD = (1 << 64) - 1
_WIDTHS = {"uint8_t": 1, "uint32_t": 4, "uint64_t": 8}
_LOOSE = 3  # times a tight limb: room for a sum, or for a difference with 2p added


@dataclass(frozen=True)
class CType:
    """A number in an array of `scalar`, or with no `array` in one. `name` is its typedef."""

    scalar: str
    bound: Bound
    array: bool = True
    name: str = ""
    representation: Representation = PLAIN

    @property
    def count(self) -> int:
        return len(self.bound.limbs)

    def declare(self, variable: str, written: bool) -> str:
        if not self.array:
            return f"{self.scalar} {'*' if written else ''}{variable}"
        whole = f"{self.scalar} {variable}[{self.count}]"
        declared = f"{self.name} {variable}" if self.name else whole
        return declared if written else f"const {declared}"


@dataclass(frozen=True)
class FiatFunction:
    """One function. Its outputs come first in C. One with a `meaning` in the model is proved."""

    name: str
    outputs: dict[str, CType]
    inputs: dict[str, CType]
    meaning: str = ""

    @property
    def parameters(self) -> str:
        both = self.outputs | self.inputs
        return ", ".join(kind.declare(name, name in self.outputs) for name, kind in both.items())

    def routine(self, symbol: str, source: str) -> Routine:
        """The contract of an entry with a meaning. Its arrays of one type may be the same."""
        both, (result,) = self.outputs | self.inputs, self.outputs.values()
        arguments, elements = [], []
        for name, it in both.items():
            width = _WIDTHS[it.scalar]
            kind: Kind = "out" if name in self.outputs else "in" if it.array else "word"
            arguments.append(Argument(name, kind, width * it.count))
            stride = width if it.array else 8
            elements.append(Element(name, name, it.bound, 0, width, stride, it.representation))
        aliases = tuple(name for name, it in both.items() if it.scalar == result.scalar)
        ports = tuple(arguments), tuple(elements[1:]), tuple(elements[:1])
        return Routine(symbol, self.meaning, source, "c", *ports, "proved when compiled", aliases)


def header_name(prefix: str) -> str:
    return f"{prefix}_fiat.h"


@dataclass(frozen=True)
class Interface:
    """Word-by-word Montgomery for a prime in that form, else unsaturated Solinas, in n limbs."""

    target: Target
    prefix: str
    n: int

    @property
    def prime(self) -> Prime:
        return self.target.prime

    @property
    def stem(self) -> str:
        return f"fiat_{self.prefix.removeprefix('fiat_')}"

    @cached_property
    def widths(self) -> tuple[int, ...]:
        if self.prime.is_montgomery:
            return (64,) * self.n
        return tuple(b - a for a, b in pairwise((*self.tight.weights, self.prime.m)))

    @cached_property
    def tight(self) -> Bound:
        """Limb i starts at bit m*i/n, rounded up, and may reach 2^width itself."""
        ends = [-(-self.prime.m * i // self.n) for i in range(self.n + 1)]
        return Bound.of_limbs(ends[:-1], (1 << b - a for a, b in pairwise(ends)))

    @cached_property
    def loose(self) -> Bound:
        return Bound.of_limbs(self.tight.weights, (_LOOSE * limb for limb in self.tight.limbs))

    @property
    def factors(self) -> tuple[int, ...]:
        """Those of `carry_scmul_N`: a Montgomery curve's (A - 2)/4 and (A + 2)/4."""
        curve = self.target.curve
        if self.prime.is_montgomery or not curve or curve.form != "montgomery" or curve.A % 4 != 2:
            return ()
        return tuple(c for c in (curve.A // 4, curve.A // 4 + 1) if c < 1 << 32)

    @cached_property
    def elements(self) -> tuple[CType, CType]:
        """Its two types of field element."""
        if self.prime.is_montgomery:
            bound, form = Bound.of_value(self.prime.p - 1), Representation.saturated(self.prime)
            inside = self._element("montgomery_domain", bound, form)
            return inside, self._element("non_montgomery_domain", bound)
        return self._element("tight", self.tight), self._element("loose", self.loose)

    @cached_property
    def entries(self) -> dict[str, FiatFunction]:
        own = self._montgomery() if self.prime.is_montgomery else self._solinas()
        return {entry.name: entry for entry in (*self._on_words(), *own)}

    def _element(self, kind: str, bound: Bound, form: Representation = PLAIN) -> CType:
        return CType("uint64_t", bound, True, f"{self.stem}_{kind}_field_element", form)

    def _on_words(self) -> list[FiatFunction]:
        bit, word = CType(f"{self.stem}_uint1", BIT, array=False), _word(_WORD)
        limbs = _words(self.n)
        entries = [
            FiatFunction("mulx_u64", {"low": word, "high": word}, {"a": word, "b": word}),
            FiatFunction("cmovznz_u64", {"r": word}, {"bit": bit, "a": word, "b": word}),
            FiatFunction("selectznz", {"r": limbs}, {"bit": bit, "a": limbs, "b": limbs}),
        ]
        for width in sorted(set(self.widths)):
            limb = _word((1 << width) - 1)
            ports = {"r": limb, "out": bit}, {"carry": bit, "a": limb, "b": limb}
            entries += [
                FiatFunction(f"{name}_u{width}", *ports) for name in ("addcarryx", "subborrowx")
            ]
        return entries

    def _montgomery(self) -> list[FiatFunction]:
        (inside, outside), word, signed = self.elements, _word(_WORD), _words(self.n + 1)
        plain, string = CType("uint64_t", outside.bound), _string(self.prime.p - 1)
        state = {"delta": word, "f": signed, "g": signed, "v": plain, "r": plain}
        return [
            FiatFunction("mul", {"r": inside}, {"a": inside, "b": inside}, "mul"),
            FiatFunction("square", {"r": inside}, {"a": inside}, "sqr"),
            FiatFunction("add", {"r": inside}, {"a": inside, "b": inside}, "add"),
            FiatFunction("sub", {"r": inside}, {"a": inside, "b": inside}, "sub"),
            FiatFunction("opp", {"r": inside}, {"a": inside}, "neg"),
            FiatFunction("from_montgomery", {"r": outside}, {"a": inside}),
            FiatFunction("to_montgomery", {"r": inside}, {"a": outside}),
            FiatFunction("nonzero", {"r": word}, {"a": plain}),
            FiatFunction("to_bytes", {"r": string}, {"a": plain}, "to_bytes"),
            FiatFunction("from_bytes", {"r": plain}, {"a": string}, "reduce"),
            FiatFunction("set_one", {"r": inside}, {}),
            FiatFunction("msat", {"r": signed}, {}),
            FiatFunction("divstep", {f"next_{name}": kind for name, kind in state.items()}, state),
            FiatFunction("divstep_precomp", {"r": plain}, {}),
        ]

    def _solinas(self) -> list[FiatFunction]:
        (tight, loose), prime = self.elements, self.prime
        factor = CType("uint32_t", Bound.of_value((1 << 32) - 1), array=False)
        return [
            FiatFunction("carry_mul", {"r": tight}, {"a": loose, "b": loose}, "mul"),
            FiatFunction("carry_square", {"r": tight}, {"a": loose}, "sqr"),
            FiatFunction("carry", {"r": tight}, {"a": loose}, "reduce"),
            FiatFunction("add", {"r": loose}, {"a": tight, "b": tight}, "add"),
            FiatFunction("sub", {"r": loose}, {"a": tight, "b": tight}, "sub"),
            FiatFunction("opp", {"r": loose}, {"a": tight}, "neg"),
            FiatFunction("carry_add", {"r": tight}, {"a": tight, "b": tight}, "add"),
            FiatFunction("carry_sub", {"r": tight}, {"a": tight, "b": tight}, "sub"),
            FiatFunction("carry_opp", {"r": tight}, {"a": tight}, "neg"),
            FiatFunction("relax", {"r": loose}, {"a": tight}, "reduce"),
            FiatFunction("to_bytes", {"r": _string(prime.p - 1)}, {"a": tight}, "to_bytes"),
            FiatFunction(
                "from_bytes", {"r": tight}, {"a": _string(256**prime.byte_length - 1)}, "reduce"
            ),
            FiatFunction("carry_scmul", {"r": tight}, {"a": loose, "c": factor}, "mul_small"),
            *(FiatFunction(f"carry_scmul_{c}", {"r": tight}, {"a": loose}) for c in self.factors),
        ]


def _word(most: int) -> CType:
    return CType("uint64_t", Bound.of_value(most), array=False)


def _words(count: int) -> CType:
    return CType("uint64_t", Bound.of_value((1 << 64 * count) - 1))


def _string(most: int) -> CType:
    return CType("uint8_t", Bound.of_value(most, 8))
