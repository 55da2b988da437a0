"""Prints a field program as calls to the public field API, for code off the hot path."""

import re
from collections.abc import Collection, Sequence

from limbsmith.compiler.arithmetic.base import Arithmetic, in_words
from limbsmith.compiler.ir.field import Node, Program
from limbsmith.contract import Bound


def limbs_of(value: int, bound: Bound) -> list[int]:
    """The limbs of a number, with all carries made."""
    ends = (*bound.weights[1:], value.bit_length() + bound.weights[-1])
    return [value % (1 << end) >> start for start, end in zip(bound.weights, ends, strict=True)]


def words_of(lanes: Sequence[int], arithmetic: Arithmetic) -> list[int]:
    """The array that holds a field element for each lane, in the arithmetic's representation."""
    held = (arithmetic.representation.encode(value, arithmetic.prime.p) for value in lanes)
    limbs = (limbs_of(value, arithmetic.reduced) for value in held)
    return in_words([x for row in zip(*limbs, strict=True) for x in row], arithmetic.limb_bytes)


def literals(words: Sequence[int]) -> str:
    """An array's initialiser, without the zeros at its end."""
    kept = words[: max((i for i, word in enumerate(words) if word), default=0) + 1]
    return "{" + ", ".join(f"{word:#x}u" if word > 9999 else str(word) for word in kept) + "}"


def print_calls(
    program: Program,
    stem: str,
    arithmetic: Arithmetic,
    inputs: Sequence[str],
    outputs: Sequence[str],
    lanes: int = 1,
    overlapping: bool = False,
    apart: Collection[str] = (),
) -> tuple[list[str], int]:
    """The statements of a function body, and how many temporary elements they declare.

    `inputs` and `outputs` are C expressions for the program's own. An output may be the same
    array as an input, so it is written directly only once no later call reads any input; if
    they are `overlapping`, nor the call itself. Inputs that lie `apart` do not count.
    """
    place = dict(zip(program.inputs, inputs, strict=True))
    last_use = {name: i for i, node in enumerate(program.nodes) for name in node.operands}
    inputs_done = max((last_use.get(x, 0) for x in program.inputs if x not in apart), default=0)
    inputs_done += overlapping
    results = dict(zip(program.outputs, outputs, strict=True))
    lines: list[str] = []
    declarations: list[str] = []
    count = lanes * arithmetic.words
    free: list[str] = []
    temporaries: list[str] = []

    def spare() -> str:
        if not free:
            temporaries.append(f"t[{len(temporaries)}]")
        return free.pop() if free else temporaries[-1]

    def own(name: str, position: int) -> str:
        """A place with that value, which a call may overwrite."""
        if last_use[name] == position and name not in results and place[name] in temporaries:
            return place[name]
        lines.append(f"{stem}_nsqr({(copy := spare())}, {place[name]}, 0); /* a copy */")
        return copy

    for i, node in enumerate(program.nodes):
        if node.operation == "constant":
            place[node.name] = f"constant{len(declarations)}"
            value = literals(words_of([node.constant] * lanes, arithmetic))
            declarations.append(f"static const uint64_t {place[node.name]}[{count}] = {value};")
            continue
        if node.operation == "select":
            kept, other = (own(name, i) for name in node.operands[1:])
            place[node.name] = kept
            free.append(other)
            lines.append(f"{stem}_cswap({kept}, {other}, {place[node.operands[0]]}); /* {node} */")
            continue
        dead = (name for name in node.operands if last_use[name] == i and name not in results)
        free += [place[name] for name in dict.fromkeys(dead) if place[name] in temporaries]
        direct = node.name in results and i >= inputs_done
        place[node.name] = results[node.name] if direct else spare()
        # A comment on an unnamed value would only repeat the call.
        comment = "" if re.fullmatch(r"t\d+", node.name) else f" /* {node} */"
        lines.append(_call(node, stem, place) + comment)
    for name, output in zip(program.outputs, outputs, strict=True):
        if place[name] != output:
            lines.append(f"{stem}_nsqr({output}, {place[name]}, 0); /* a copy */")
    used = {place[name].split()[0] for name in program.inputs if name in last_use}
    lines += [f"(void){x};" for x in dict.fromkeys(x.split()[0] for x in inputs) if x not in used]
    if temporaries:
        declarations.append(f"uint64_t t[{len(temporaries)}][{count}];")
    return declarations + lines, len(temporaries)


def _call(node: Node, stem: str, place: dict[str, str]) -> str:
    arguments = [place[name] for name in (node.name, *node.operands)]
    if node.operation in ("scale", "nsqr"):
        arguments.append(f"{node.constant}u")
    function = "mul_small" if node.operation == "scale" else node.operation
    return f"{stem}_{function}({', '.join(arguments)});"
