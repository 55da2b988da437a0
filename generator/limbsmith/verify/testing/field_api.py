"""Runs the field API against the model, on each back end that its dispatch may pick.

An element is opaque to users, but here it is the chosen back end's limbs. So inputs range over
all that a function may give, and each output is held to that bound.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from limbsmith.api import Declaration
from limbsmith.contract import BackendClaims, Manifest
from limbsmith.verify.claims import duties
from limbsmith.verify.claims.elements import (
    element_size,
    field_backends_of,
    holding,
    public_type_name,
    type_name,
)
from limbsmith.verify.testing import examples, functions
from limbsmith.verify.testing.examples import Example
from limbsmith.verify.testing.harness import Call, Harness


def checks(manifest: Manifest) -> dict[str, Callable[[Harness], str | None]]:
    """A check for each symbol of the API; none for a folder that lacks it."""
    if type_name(manifest) is None:
        return {}
    found: dict[str, Callable[[Harness], str | None]] = {
        declared.symbol: partial(_first_fault, manifest, declared)
        for declared in duties.field_functions(manifest)
    }
    for symbol in (*_supported(manifest), _choose(manifest), _in_use(manifest)):
        found[symbol] = partial(_wrong_choice, manifest)
    return found


def secret_calls(manifest: Manifest) -> list[Call]:
    """Calls of each function on each back end, with every element and string a secret."""
    calls = []
    for backend in field_backends_of(manifest) if type_name(manifest) else ():
        calls.append(_pin(manifest, backend))
        for declared in duties.field_functions(manifest):
            calls.append(_examples(manifest, declared, backend)[0].call(declared.symbol))
    return calls


def running_backends(manifest: Manifest, harness: Harness) -> list[tuple[BackendClaims, Call]]:
    """Each back end that holds elements on this CPU, and the call that picks it."""
    pins = [(backend, _pin(manifest, backend)) for backend in field_backends_of(manifest)]
    answers = zip(pins, harness.ask(*(pin for _, pin in pins)), strict=True)
    return [(backend, pin) for (backend, pin), got in answers if got == _number(manifest, backend)]


def _supported(manifest: Manifest) -> list[str]:
    return [f"{name}_supported" for name in [public_type_name(manifest)] if name]


def _choose(manifest: Manifest) -> str:
    return f"{manifest.prefix}_fe_choose"


def _in_use(manifest: Manifest) -> str:
    return f"{manifest.prefix}_fe_backend"


def _number(manifest: Manifest, backend: BackendClaims) -> int:
    return manifest.backends.index(backend) + 1


def _pin(manifest: Manifest, backend: BackendClaims) -> Call:
    return Call(_choose(manifest), (_number(manifest, backend),))


def _wrong_choice(manifest: Manifest, harness: Harness) -> str | None:
    """Whatever is preferred, the choice is one that is tested and that the CPU supports."""
    names = {_number(manifest, backend): backend.name for backend in field_backends_of(manifest)}
    runs = list(names)
    if duties.tells_support(manifest):
        asks = [Call(f"{manifest.prefix}_{name}_supported") for name in names.values()]
        runs = [n for n, answer in zip(names, harness.ask(*asks), strict=True) if answer]
    choose, in_use = _choose(manifest), Call(_in_use(manifest))
    for symbol in _supported(manifest):
        if (answers := harness.ask(Call(symbol))) != (1,):
            return f"{symbol} returns {answers[0]}, though a back end runs on this CPU"
    calls = [in_use, in_use]
    calls += [c for n in range(len(manifest.backends) + 1) for c in (Call(choose, (n,)), in_use)]
    choices = harness.ask(*calls)
    if not set(choices) <= set(runs) or choices[::2] != choices[1::2]:
        return f"{choose} does not settle on a back end that this CPU supports"
    return None


def _examples(manifest: Manifest, declared: Declaration, backend: BackendClaims) -> list[Example]:
    return functions.examples(
        declared, holding(manifest, backend), element_size=element_size(manifest)
    )


def _first_fault(manifest: Manifest, declared: Declaration, harness: Harness) -> str | None:
    found = [
        replace(example, pin=pin, backend=backend.name)
        for backend, pin in running_backends(manifest, harness)
        for example in _examples(manifest, declared, backend)
    ]
    if not found:
        return f"{_choose(manifest)} picks none of the back ends"
    return examples.first_fault(harness, declared.symbol, lambda: found)
