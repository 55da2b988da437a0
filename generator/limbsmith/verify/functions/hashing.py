"""The function that calls the caller's hash, and what it must hand to that."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from limbsmith.api import eddsa
from limbsmith.contract import Manifest
from limbsmith.model.eddsa import Scheme
from limbsmith.verify.claims import duties
from limbsmith.verify.functions.elements import stated
from limbsmith.verify.kernel.algebra.graph import Node
from limbsmith.verify.kernel.execution.abi import WORD
from limbsmith.verify.kernel.execution.state import STACK, gather
from limbsmith.verify.kernel.functions import Bits, Public, Statement, String
from limbsmith.verify.kernel.functions.machine import Machine
from limbsmith.verify.kernel.functions.statement import unknown
from limbsmith.verify.kernel.verdict import NotProvedError

# Addresses and a length that are only handed on, so that the proofs hold for any message.
MESSAGE = Public("message", None, handed_on=True, points=True)
LENGTH, HASH = (Public(name, None, handed_on=True) for name in ("n", "hash"))
_NO_MESSAGE = Public("message", 0), Public("n", 0)


def digests(manifest: Manifest, scheme: Scheme) -> Iterator[Statement]:
    """Of a seed alone, and of the message after each head that signing has."""
    heads = (len(scheme.domain) + n * scheme.size for n in (1, 2))
    for length, tail in ((scheme.size, _NO_MESSAGE), *((n, (MESSAGE, LENGTH)) for n in heads)):
        strings = String("out", "out", 2 * scheme.size), String("head", "in", length)
        yield stated(
            duties.hashing(manifest),
            (*strings, Public("length", length), *tail, HASH),
            partial(_digest, scheme),
            aliases=(),
            callback=partial(_hash, scheme, length, tail),
        )


def _digest(scheme: Scheme, f: Any, head: Bits, _: int, *tail: Bits | int) -> Any:
    return eddsa.digest(f, scheme, head, *(f.bits(0, 8 * WORD) | word for word in tail))


def _pair(machine: Machine, array: Node) -> list[Node]:
    if machine.locate(array, 2 * WORD, writing=False)[0] != STACK:
        raise NotProvedError("hands the hash an array that is not on its stack")
    data = machine.load(array, 2 * WORD)
    return [gather(machine.graph, part) for part in (data[:WORD], data[WORD:])]


def _hash(scheme: Scheme, length: int, tail: Sequence[Public], machine: Machine) -> None:
    """It must get the head, and then the message unless that is empty."""
    f, reading, pointer = machine.f, machine.reading, machine.graph.pointer
    out, parts, lengths, count = machine.call_arguments(4)
    (head, second), sizes = _pair(machine, parts), _pair(machine, lengths)
    message, n, function = (f.bits(0, 8 * WORD) | unknown(f, p) for p in (*tail, HASH))
    wanted = zip((second, *sizes, count), (message, length, n, n.any().resized(2) + 1), strict=True)
    if (out, head) != (pointer("out"), pointer("head")) or not all(
        machine.knows(*Bits(f.logic, reading.bits(word, 0, 8 * WORD)).equals(value).row)
        for word, value in wanted
    ):
        raise NotProvedError("is not shown to hand the hash its own strings")
    string = reading.string(machine.load(head, length))
    machine.store(out, reading.data(_digest(scheme, f, string, length, message, n, function)))
