"""Holds the contracts to what the public headers promise, since that is what callers go by."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from limbsmith.contract import Argument, BackendClaims, Bound, Element, Manifest, Routine
from limbsmith.errors import InputError
from limbsmith.verify.claims import duties
from limbsmith.verify.packaging import promises
from limbsmith.verify.packaging.promises import Promise, Prototype
from limbsmith.verify.packaging.prototypes import whole_functions
from limbsmith.verify.report import Report
from limbsmith.verify.testing import running

# Not for callers, or checked by themselves.
_APART = ("_internal.h", "_msan.h", "_fiat.h")


def entry_headers(manifest: Manifest) -> list[str]:
    """Those that a caller may include: each field's, each back end's and any other."""
    names = [f"{field.prefix}.h" for field in manifest.by_field]
    names += [f"{duties.stem(f, b)}.h" for f in manifest.by_field for b in f.backends]
    listed = (name for name in manifest.files if name.endswith(".h") and "/" not in name)
    return list(dict.fromkeys([*names, *(name for name in listed if not name.endswith(_APART))]))


def public_headers(folder: Path, manifest: Manifest) -> dict[str, str]:
    """The text of each entry header, and of all that they may include."""
    names = entry_headers(manifest)
    found = {}
    for name in names:  # the list grows
        if name in manifest.files and name not in found:
            found[name] = (folder / name).read_text("utf-8", "replace")
            names += re.findall(r'#\s*include\s*"([^"]+)"', found[name])
    return found


def check_headers(manifest: Manifest, headers: Mapping[str, str]) -> Report:
    """A promise that the contracts do not keep fails. One that cannot be read is not proved."""
    report, routines = Report(), dict[str, tuple[Manifest, Routine]]()
    for field in manifest.by_field:
        _Header(f"{field.prefix}.h", field, report).check(headers, None)
        for backend in field.backends:
            _Header(f"{duties.stem(field, backend)}.h", field, report).check(headers, backend)
            routines |= {r.symbol: (field, r) for r in running.routines(field, backend)}
    checked, whole = running.symbols(manifest), whole_functions(manifest)
    for name, text in headers.items():
        for symbol in sorted(promises.stand_ins(text).intersection(checked)):
            report.failures.append(f"{name} may put other code in the place of {symbol}")
        for symbol in sorted(promises.definitions(text).difference(checked)):
            report.fall_short(f"{name} defines {symbol}, which is not checked")
        for prototype in promises.prototypes(text):
            if prototype.symbol in routines:
                field, routine = routines[prototype.symbol]
                _Header(name, field, report).check_routine(prototype, routine)
            elif prototype.symbol not in checked or prototype.symbol not in whole:
                report.fall_short(f"{name} declares {prototype.symbol}, which is not checked")
            elif (wanted := whole[prototype.symbol][1]) != prototype.parameters:
                fault = f"does not declare {prototype.symbol} as it is checked"
                report.failures.append(f"{name} {fault}: ({', '.join(wanted)})")
    return report


def parameter_type(routine: Routine, argument: Argument) -> tuple[str, int | None]:
    """The C type of an argument, or of its items, and how many of those there are."""
    if argument.kind == "count":
        return "size_t", None
    width = next(e.width for e in routine.inputs + routine.outputs if e.argument == argument.name)
    const = "const " * (argument.kind in ("in", "bits"))
    items = None if argument.kind in ("word", "bits") else argument.size // width
    return f"{const}uint{8 * width}_t", items


class _Header:
    def __init__(self, name: str, manifest: Manifest, report: Report) -> None:
        self.name, self.manifest, self.report = name, manifest, report
        self.p = manifest.target.prime.p

    def _fail(self, fault: str) -> None:
        self.report.failures.append(f"{self.name} {fault}")

    def _unclear(self, what: str) -> None:
        self.report.fall_short(f"{self.name} does not state {what} in a form that can be checked")

    def check(self, headers: Mapping[str, str], backend: BackendClaims | None) -> None:
        """What the header says of the field, and of all of the back end's functions."""
        if self.name not in headers:
            self._fail("is not among the manifest's files")
            return
        text = promises.prose(headers[self.name])
        try:
            primes = promises.primes(text)
        except InputError:
            primes = set()
        if not primes:
            self._unclear("the prime")
        elif primes != {self.p}:
            self._fail(f"names another prime than the manifest's, {self.manifest.target.prime}")
        if backend:
            self._check_limbs(text, backend)

    def _check_limbs(self, text: str, backend: BackendClaims) -> None:
        weights, radices = promises.weights(text), promises.radices(text)
        if not weights:
            self._unclear("where the limbs start")
        elif set(weights) != {backend.reduced.weights}:
            self._fail("has other limbs than the contracts have")
        if backend.representation.r and not radices:
            self._unclear("the R of its Montgomery form")
        elif radices - {backend.representation.r}:
            self._fail("has another R than the contracts have")
        sides = (
            ("take(?: and give)? elements", backend.accepted, True),
            ("give elements", backend.reduced, False),
        )
        for words, bound, taken in sides:
            for promise in promises.after(words, text) or [None]:
                self._hold(promise, [bound], taken, "its functions")

    def check_routine(self, prototype: Prototype, routine: Routine) -> None:
        symbol, comment = routine.symbol, prototype.comment
        wanted = tuple(_parameters(routine))
        if prototype.parameters != wanted:
            self._fail(f"does not declare {symbol} as its contract has it: ({', '.join(wanted)})")
        if not promises.aliases(comment) <= set(routine.aliases):
            self._fail(f"lets more arguments of {symbol} be the same array than its contract does")
        if "may overlap inputs" in comment and not routine.overlapping:
            self._fail(f"lets the outputs of {symbol} overlap its inputs, unlike its contract")
        (operation, accepted), *_ = (
            (operations[symbol], backend.accepted)
            for backend in self.manifest.backends
            if symbol in (operations := duties.operations(self.manifest, backend))
        )
        # Of an input with no bound of its own, callers assume what all functions take.
        stated = {name for x in promises.clauses("needs", comment) if x for name in x[0]}
        for name in (name for name in operation.inputs if name not in stated):
            if not all(map(accepted.within, _named([name], operation.inputs, routine.inputs))):
                self._unclear(f"what {symbol} needs of {name}")
        sides = (
            ("needs", operation.inputs, routine.inputs, True),
            ("gives", operation.outputs, routine.outputs, False),
        )
        for verb, names, elements, taken in sides:
            for clause in promises.clauses(verb, comment):
                if clause is None or not set(clause[0]) <= set(names):
                    self._unclear(f"what {symbol} {verb}")
                else:
                    self._hold(clause[1], _named(clause[0], names, elements), taken, symbol)

    def _hold(self, promise: Promise | None, bounds: list[Bound], taken: bool, whose: str) -> None:
        side = "inputs" if taken else "results"
        if promise is None:
            self._unclear(f"a bound on the {side} of {whose}")
            return
        try:
            pairs = [(promise.bound(bound.weights, self.p), bound) for bound in bounds]
        except InputError as error:
            self._fail(f"says `{promise}` of the {side} of {whose}, but {error}")
            return
        if not all(said.within(bound) if taken else bound.within(said) for said, bound in pairs):
            self._fail(f"says `{promise}` of the {side} of {whose}, which no contract covers")


def _parameters(routine: Routine) -> Iterator[str]:
    for argument in routine.arguments:
        kind, items = parameter_type(routine, argument)
        pointer, array = "*" * (argument.kind == "bits"), f"[{items}]" if items else ""
        yield f"{kind} {pointer}{argument.name}{array}"


def _named(wanted: list[str], names: Sequence[str], elements: Sequence[Element]) -> list[Bound]:
    """The bounds of those values, in every lane."""
    return [e.bound for i, e in enumerate(elements) if names[i % len(names)] in wanted]
