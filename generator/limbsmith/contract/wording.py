"""Bounds in words. One that is assumed is written exactly; one that is promised may round up."""

from collections.abc import Callable, Iterable, Sequence

from limbsmith.contract.bound import Bound, above, just_above

Named = Iterable[tuple[str, Bound]]


def assumed(bound: Bound, p: int = 0) -> str:
    """Exactly the bound, such as `< 2^256`. With `p`, a multiple of p is written as one."""
    multiple, rest = divmod(bound.value + 1, p) if p else (0, 1)
    value = just_above(bound.value) if rest else _times_p(100 * multiple)
    return _text(bound, value, just_above)


def promised(bound: Bound, p: int = 0) -> str:
    """The bound, or a shorter one above it. With `p` it is exact, as the next input's must be."""
    return assumed(bound, p) if p else _text(bound, above(bound.value), above)


def briefly(bound: Bound, p: int = 0) -> str:
    """A rough bound above it, with one limit for all limbs. With `p`, in multiples of p."""
    value = _times_p(-(-100 * (bound.value + 1) // p)) if p else above(bound.value)
    return _text(bound, value, lambda _: above(max(bound.limbs)))


def canonical(r: int) -> str:
    """What a canonical element is, if its representation has the factor 2^r."""
    held = f"x*2^{r} mod p, which is Montgomery form" if r else "x itself"
    return f"The words of an element x, least significant first, are below p and hold {held}."


def conditions(
    inputs: Named, outputs: Named, aliases: Sequence[str], overlapping: bool, p: int = 0
) -> list[str]:
    """A routine's bounds and aliasing, as the lines of its comment."""
    lines = [f"needs {_listed(inputs, assumed, p)}", f"gives {_listed(outputs, promised, p)}"]
    if aliases:
        lines.append(f"any of {', '.join(aliases)} may be the same array")
    if overlapping:
        lines.append("outputs may overlap inputs in any way, but not each other")
    return lines


def _listed(values: Named, text: Callable[[Bound, int], str], p: int) -> str:
    groups: dict[Bound, list[str]] = {}
    for name, bound in values:
        groups.setdefault(bound, []).append(name)
    return "; ".join(f"{', '.join(names)} {text(bound, p)}" for bound, names in groups.items())


def _times_p(hundredths: int) -> str:
    number = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").removesuffix(".")
    return "p" if number == "1" else f"{number}p"


def _text(bound: Bound, value: str, limit_of: Callable[[int], str]) -> str:
    """Only the value's limit for full limbs; else the limbs' limits too."""
    if bound.weights[0]:  # a big-endian string
        return f"{_text(bound.reversed(), value, limit_of)}, big-endian"
    if len(bound.weights) == 1 or bound == Bound.of_value(bound.value, bound.weights[1]):
        return f"< {value}"
    groups: dict[str, list[str]] = {}
    for i, limb in enumerate(bound.limbs):
        groups.setdefault(limit_of(limb), []).append(str(i))
    usual = max(groups, key=lambda limit: len(groups[limit]))
    others = [f"{', '.join(which)}: {limit}" for limit, which in groups.items() if limit != usual]
    text = f"with limbs < {usual}"
    if others:
        text += f" (limb {'; '.join(others)})"
    if bound.value < bound.evaluate(bound.limbs):
        text += f" and a value < {value}"
    return text
