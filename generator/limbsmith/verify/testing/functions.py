"""Runs the functions that `api` declares against their references."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

from limbsmith import api, cases
from limbsmith.api import Declaration, Function
from limbsmith.api.function import Param
from limbsmith.cases import Case, Cases
from limbsmith.cases.samples import Samples
from limbsmith.contract import BackendClaims, Manifest
from limbsmith.spec import Target
from limbsmith.verify.claims import duties
from limbsmith.verify.testing import samples
from limbsmith.verify.testing.examples import Example, Judged, Script, limb_bytes, limbs_in
from limbsmith.verify.testing.harness import StandInHash

_ORDINARY = 6
_LIMB_DRAWS = 32
_BATCH_SIZES = (10, 0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 35, 70)  # first a group and a remainder


def scripts(manifest: Manifest, backend: BackendClaims | None) -> dict[str, Script]:
    """The examples of each function of a back end, or of dispatch. The first is an ordinary one."""
    return {
        declared.symbol: partial(examples, declared, backend)
        for declared in duties.functions(manifest, backend)
    }


def examples(
    declared: Declaration, backend: BackendClaims | None, known: Sequence[Case] = ()
) -> list[Example]:
    """From `known` cases of one operation, or else from the reference."""
    function, target = declared.function, declared.target
    if backend and any(param.kind is api.roots.LIMBS for param in function.inputs):
        made = Cases(function, target, own={api.roots.LIMBS: _LimbSamples(target, backend)})
        known = [*made.ordinary(_LIMB_DRAWS), *made.awkward()]
    known = known or _cases(function.each or function, target)
    if function.each:
        lanes = None if api.function.N in function.params else declared.lanes
        known = [cases.batch(function, group) for group in _groups(known, lanes)]
    return [_Packer(declared, backend).example(case) for case in known]


@lru_cache(maxsize=64)
def _cases(function: Function, target: Target) -> list[Case]:
    """All back ends share the answers."""
    made = Cases(function, target)
    return [*made.ordinary(_ORDINARY), *made.awkward()]


def _groups(known: Sequence[Case], lanes: int | None) -> Iterator[list[Case]]:
    """Batches of each size, with a refusal in each place too; then every case in every lane."""
    accepted = [case for case in known if not case.result] or list(known)
    refused = [case for case in known if case.result]
    for n in [lanes] if lanes else _BATCH_SIZES:
        group = [accepted[(n + i) % len(accepted)] for i in range(n)]
        yield group
        for place in (range(n) if n < 10 else (0, n - 1)) if refused else ():
            yield [*group[:place], refused[(n + place) % len(refused)], *group[place + 1 :]]
    for start in range(len(known) if lanes else 1):
        yield [known[(start + i) % len(known)] for i in range(lanes or len(known))]


class _Held(int):
    """A field element, with the very limbs that hold it."""

    limbs: samples.Limbs


class _LimbSamples(Samples):
    """Elements in any limbs that the back end accepts."""

    def __init__(self, target: Target, backend: BackendClaims) -> None:
        super().__init__(target, api.roots.LIMBS)
        self.backend = backend

    def _held(self, limbs: samples.Limbs) -> _Held:
        held = self.backend.accepted.evaluate(limbs)
        element = _Held(self.backend.representation.decode(held, self.p))
        element.limbs = limbs
        return element

    def draw(self) -> _Held:
        return self._held(samples.draw(self.backend.accepted, self.prime, self.random))

    def special(self) -> list[_Held]:
        return [self._held(limbs) for limbs in samples.edges(self.backend.accepted, self.prime)]


class _Packer:
    """Turns the reference's values into the bytes that a function takes and gives."""

    def __init__(self, declared: Declaration, backend: BackendClaims | None) -> None:
        self.declared, self.backend, self.p = declared, backend, declared.target.prime.p

    def example(self, case: Case) -> Example:
        function = self.declared.function
        taken = (param for param in function.params if param.direction != "out")
        return Example(
            tuple(self._given(param, case.inputs[param.name]) for param in taken),
            tuple(self._wanted(param, case.outputs[param.name]) for param in function.outputs),
            case.result,
            updates=any(param.direction == "inout" for param in function.params),
            aligned=any(param.kind.form == "limbs" for param in function.params),
        )

    def _given(self, param: Param, value: Any) -> bytes | int:
        if param.kind.form == "hash":
            return StandInHash(self.declared.size(param))
        if isinstance(value, _Held):
            return limb_bytes(value.limbs)
        if param.kind is api.edwards.EXTENDED:
            (x, y), z = value, Random(sum(value)).randrange(1, self.p)
            return b"".join(self._limbs(each * z) for each in (x, y, 1, x * y))
        assert isinstance(value, bytes | int)
        return value

    def _wanted(self, param: Param, value: Any) -> bytes | Judged:
        if param.kind.form == "string":
            return bytes(value)
        assert self.backend
        size = 8 * len(self.backend.reduced.limbs) * self.declared.size(param)
        return Judged(size, partial(self._holds, param, value))

    def _limbs(self, value: int) -> bytes:
        assert self.backend
        held = self.backend.representation.encode(value, self.p)
        return limb_bytes(samples.limbs_of(self.backend.reduced, held))

    def _holds(self, param: Param, wanted: Any, data: bytes) -> bool:
        assert self.backend
        bound, form, words = self.backend.reduced, self.backend.representation, limbs_in(data)
        size = len(bound.limbs)
        elements = [words[start : start + size] for start in range(0, len(words), size)]
        if not all(map(bound.holds, elements)):
            return False
        values = [form.decode(bound.evaluate(limbs), self.p) for limbs in elements]
        if param.kind is api.edwards.EXTENDED:
            (x, y), z = wanted, values[2]
            return z != 0 and values == [each * z % self.p for each in (x, y, 1, x * y)]
        return values == [wanted]
