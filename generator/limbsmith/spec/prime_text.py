"""From a prime in any usual notation to a checked `Prime`, its shape recovered from the number."""

import re

import gmpy2

from limbsmith.errors import InputError
from limbsmith.spec.notation import normalise, parse_integer
from limbsmith.spec.prime import MAX_BITS, MIN_BITS, Prime, is_prime
from limbsmith.spec.wording import quoted

_LABEL = re.compile(r"^[pq]\s*:?=\s*")
_NICKNAME = re.compile(r"p_?\(?([0-9]+(?:\s*[-_]\s*[0-9]+){0,2})\)?")
_HASHED = re.compile(r"p[0-9]+_x[0-9a-f]{10}")
_USUAL_BITS = 89  # p41417 is 2^414 - 17, whatever smaller prime its digits may spell too
_LARGEST = Prime(MAX_BITS, 1175)


def _spelt_out(parts: list[str]) -> str:
    """["448", "224", "1"] as 2^448-2^224-1."""
    return "-".join([*(f"2^{part}" for part in parts[:-1]), parts[-1]])


def _names_a_prime(text: str) -> bool:
    try:
        number = parse_integer(text)
    except InputError:
        return False
    return number.bit_length() <= MAX_BITS and is_prime(number)


def _split_run(text: str, digits: str, min_bits: int) -> str:
    """The one prime that a name such as p25519 can mean."""
    readings = []
    for cut in (2, 3, 4):
        m, rest = digits[:cut], digits[cut:]
        if rest and rest[0] != "0" and int(m) >= min_bits:
            options = [[m, rest]] if len(rest) < 12 else []
            if rest[-1] == "1" and 2 < len(rest) < 5:
                options.append([m, rest[:-1], "1"])
            readings += [parts for parts in options if _names_a_prime(_spelt_out(parts))]
    usual = [parts for parts in readings if int(parts[0]) >= _USUAL_BITS]
    spelt = [_spelt_out(parts) for parts in usual or readings]
    if len(spelt) > 1:
        raise InputError(f"{quoted(text)} may be {' or '.join(spelt)}; write the one you mean")
    if not spelt:
        mersenne = f"2^{digits}-1"
        hint = f"did you mean {mersenne}?" if _names_a_prime(mersenne) else "write it like 2^255-19"
        raise InputError(f"{quoted(text)} does not spell a prime 2^m - delta; {hint}")
    return spelt[0]


def _lost_exponents(plain: str) -> str | None:
    """What 2255-19 was before a PDF viewer dropped its superscript, if that is a prime."""
    *powers, last = "".join(plain.split()).split("-")
    if not powers or not all(re.fullmatch(r"2[0-9]{2,4}", power) for power in powers):
        return None
    guess = _spelt_out([*(power[1:] for power in powers), last])
    return guess if _names_a_prime(guess) else None


def _nearest_prime(number: int, min_bits: int) -> str:
    """Which prime in the range of sizes to take in place of `number`."""
    least = int(gmpy2.next_prime(1 << min_bits - 1))
    if number <= least:
        return f"give a prime of {min_bits} to {MAX_BITS} bits, such as 2^255-19"
    return f"the next prime below it is {Prime.of(int(gmpy2.prev_prime(number)))}"


def checked_prime(number: int, shown: str, *, min_bits: int = MIN_BITS) -> Prime:
    """`number` as a `Prime`, or an error that calls it `shown`."""
    prime = Prime.of(number)
    if number > 0 and prime.m > MAX_BITS:
        raise InputError(
            f"{shown} has {prime.m} bits, but the limit is {MAX_BITS}; "
            f"the largest prime within it is {_LARGEST}"
        )
    if not is_prime(number):
        fault = f"{shown} is not prime"
        if abs(number) < 1 << 64:
            fault = f"{shown} is {number}, which is not prime"
        elif number % 2 == 0:
            fault = f"{shown} is even, so it is not prime"
        raise InputError(f"{fault}; {_nearest_prime(number, min_bits)}")
    if prime.m < min_bits:
        nearest = Prime.of(int(gmpy2.prev_prime(1 << min_bits)))
        raise InputError(
            f"{shown} has {prime.m} bits; use a prime of {min_bits} to {MAX_BITS}, "
            f"such as {nearest}"
        )
    return prime


def parse_prime(text: str, *, min_bits: int = MIN_BITS) -> Prime:
    """Reads 2^255-19, 2**255-19, $2^{255}-19$, (1<<255)-19, p255-19, p25519, decimal or hex.

    Raises `InputError` unless it is a prime of `min_bits` to 1280 bits.
    """
    plain = _LABEL.sub("", normalise(text))
    if _HASHED.fullmatch(plain):
        raise InputError(
            f"{quoted(text)} holds only a hash of its prime; write the prime out, "
            "or give that folder's spec.toml with --spec"
        )
    expression = text if plain == normalise(text) else plain
    if nickname := _NICKNAME.fullmatch(plain):
        parts = re.findall("[0-9]+", nickname[1])
        expression = _spelt_out(parts) if parts[1:] else _split_run(text, parts[0], min_bits)
    guess = _lost_exponents(plain)
    try:
        number = parse_integer(expression)
        return checked_prime(number, quoted(text), min_bits=min_bits)
    except InputError as error:
        if guess is None:
            raise
        raise InputError(f"{str(error).rpartition('; ')[0]}; did you mean {guess}?") from None
