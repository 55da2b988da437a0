"""Elements from byte strings, and to them."""

from limbsmith import api
from limbsmith.api.field_parts import chunk
from limbsmith.compiler.drivers.field.selection import clear, copy
from limbsmith.compiler.drivers.language import (
    Bytes,
    Count,
    Element,
    Field,
    Integer,
    OpaqueField,
    Secret,
    Status,
    function,
    implements,
    lift,
    part,
)


def zeros(f: Field, length: int) -> Bytes:
    """A string of at least that length."""
    string = f.bytes(-(-length // 8) * 8)
    for i in f.range(string.length, step=8, unrolled=True):
        string.set_word(i, 0)
    return string


def transfer(f: Field, out: Bytes, s: Bytes, n: Integer, most: int) -> None:
    """Copies n bytes, which are no more than `most`.

    All is hidden, or a compiler would call memcpy. On the first call, a dynamic linker would then
    save registers far below what is wiped.
    """
    with f.when(n < 8):
        for i in f.range(n):
            out[i] = f.hide(s[i])
    if most >= 8:
        with f.otherwise():
            for i in f.range(n - 8, step=8):
                out.set_word(i, f.hide(s.word(i)))
            out.set_word(n - 8, s.word(n - 8))


@function
def reverse(f: Field, out: Bytes, s: Bytes, n: Count) -> None:
    for i in f.range(n):
        out[i] = f.hide(s[n - 1 - i])  # or clang packs vectors with saturation, which is not proved


@function
def decode_little(f: OpaqueField, r: Element, s: Bytes) -> Status:
    below = f.let(0)  # the borrow of s - p
    for i, x in enumerate(s.as_words(f.prime.byte_length)):
        p = lift(f.prime.p >> 64 * i)
        gap = f.hide(x - p - below)  # or a compiler may see a comparison, and branch on it
        f.set(below, (~x & p | (~x | p) & gap) >> 63)
    number = f.from_bytes(s)
    f.select(r, 0, number, below)
    return below - 1


@implements(api.field.DECODE)
def decode(f: Field, r: Element, s: Bytes) -> Status:
    return decode_little(f, r, s)


@implements(api.field.DECODE_BE)
def decode_be(f: Field, r: Element, s: Bytes) -> Status:
    little = f.bytes(f.prime.byte_length)
    reverse(f, little, s, little.length)
    return decode_little(f, r, little)


@implements(api.field.ENCODE_BE)
def encode_be(f: Field, s: Bytes, a: Element) -> None:
    little = f.to_bytes(a)
    reverse(f, s, little, little.length)


def _shift(f: Field, total: Element, n: Integer) -> Bytes:
    """total = total*256^n. Gives a string of zeros."""
    string = zeros(f, f.prime.byte_length)
    string[n] = 1
    total *= f.from_bytes(string)
    string[n] = 0
    return string


@part
def append(f: Field, total: Element, s: Bytes, n: Count) -> None:
    """A step of Horner's rule: total = total*256^n + s, where 256^n has fewer bits than p."""
    string = _shift(f, total, n)
    transfer(f, string, s, n, chunk(f.prime))
    total.set(total + f.from_bytes(string))


@part
def append_be(f: Field, total: Element, s: Bytes, n: Count) -> None:
    """The same for a big-endian s."""
    string = _shift(f, total, n)
    reverse(f, string, s, n)
    total.set(total + f.from_bytes(string))


@implements(api.field.REDUCE_BYTES)
def reduce_bytes(f: Field, r: Element, s: Bytes, n: Count) -> None:
    total, step = f.element(), chunk(f.prime)
    clear(f, total)
    for _ in f.consume(n, step, keep=step):
        append(f, total, s.at(n), step)
    append(f, total, s, n)
    copy(f, r, total)


@implements(api.field.REDUCE_BYTES_BE)
def reduce_bytes_be(f: Field, r: Element, s: Bytes, n: Count) -> None:
    total, step, done = f.element(), chunk(f.prime), f.let(lift(0))
    clear(f, total)
    for _ in f.consume(n, step, keep=step):
        append_be(f, total, s.at(done), step)
        f.set(done, done + step)
    append_be(f, total, s.at(done), n)
    copy(f, r, total)


@implements(api.field.FROM_U64)
def from_u64(f: Field, r: Element, n: Secret) -> None:
    string = zeros(f, f.prime.byte_length)
    string.set_word(0, n)
    if f.prime.m >= 64:
        r.set(f.from_bytes(string))
    else:
        reduce_bytes(f, r, string, 8)
