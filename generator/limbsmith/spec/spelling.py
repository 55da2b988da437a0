"""The short formulas by which primes without a fold are known."""

_SMALL = 1 << 34  # the longest number that a formula spells out
_MAX_POWERS = 6


def _signed(term: str, negative: bool) -> str:
    return f" {'-' if negative else '+'} {term}"


def around_a_power(p: int) -> tuple[int, int, int]:
    """(c, k, s) with p = c*2^k + s, s = 1 or -1, c odd, and k as large as can be."""
    sign = 1 if p % 4 == 1 else -1
    k = ((p - sign) & (sign - p)).bit_length() - 1
    return (p - sign) >> k, k, sign


def as_multiple(p: int) -> str | None:
    """p like 5*2^248 - 1, if the factor is small and no longer than the power."""
    c, k, sign = around_a_power(p)
    if c >= min(_SMALL, 1 << k):
        return None
    factor = f"{c}*" if c > 1 else ""
    return f"{factor}2^{k}" + _signed("1", sign < 0)


def as_powers(p: int) -> str | None:
    """p like 2^224 - 2^96 + 1, if a few powers of two and a small number make it."""
    terms, rest = list[str](), p
    while abs(rest) >= min(_SMALL, 1 << p.bit_length() // 2) or _borders_a_power(abs(rest)):
        if len(terms) == _MAX_POWERS:
            return None
        exponent = (abs(rest) * 4 // 3).bit_length() - 1  # of the nearest power
        terms.append(_signed(f"2^{exponent}", rest < 0))
        rest -= (1 if rest > 0 else -1) << exponent
    text = "".join(terms).removeprefix(" + ") + _signed(str(abs(rest)), rest < 0)
    return text if len(text) < len(hex(p)) or len(terms) <= 2 else None


def _borders_a_power(odd: int) -> bool:
    """Whether the number is next to a power of two, and long enough to be written as that."""
    return odd >> 16 > 0 and 1 in ((odd - 1).bit_count(), (odd + 1).bit_count())
