"""What each EVEX instruction computes, and how a mask chooses the lanes that it writes.

`LANE_BYTES` lists all that are known. Those that AVX2 has too keep their rule in `vector`.
"""

from collections.abc import Callable, Iterable

from limbsmith.verify.kernel.algebra.graph import SECRET, Graph, Node
from limbsmith.verify.kernel.execution.bits import distance, shift
from limbsmith.verify.kernel.execution.state import State, gather
from limbsmith.verify.kernel.verdict import NotProvedError
from limbsmith.verify.kernel.x86 import masks, vector
from limbsmith.verify.kernel.x86.choosing import choose
from limbsmith.verify.kernel.x86.decoder import Instruction, Memory
from limbsmith.verify.kernel.x86.operands import effective_address, read_bytes, require_aligned
from limbsmith.verify.kernel.x86.ternary import ternary
from limbsmith.verify.kernel.x86.vector import SIZES, Bytes, VectorStep, chain, cut

FACTOR_BITS = 52

Rule = Callable[[VectorStep, int], Bytes]  # given the bytes of a lane
RULES: dict[str, Rule] = {}
TESTS: dict[str, Callable[[VectorStep, int], masks.MaskBits]] = {}  # their result is a mask
LANE_BYTES: dict[str, int] = {}  # what one bit of a mask covers; 0 where no mask is followed


def _sized(*stems: str, letters: str = "bwdq") -> dict[str, int]:
    return {stem + letter: SIZES[letter] for stem in stems for letter in letters}


def _floating(*stems: str) -> dict[str, int]:
    return {stem + end: size for stem in stems for end, size in (("ps", 4), ("pd", 8))}


def _blocks(stem: str, shapes: Iterable[str]) -> dict[str, int]:
    return {stem + kind + shape: int(shape[:2]) // 8 for kind in "if" for shape in shapes}


def _rule(names: dict[str, int]) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        LANE_BYTES.update(names)
        RULES.update(dict.fromkeys(names, rule))
        return rule

    return register


_ALIGNED = {"movdqa32": 4, "movdqa64": 8} | _floating("mova")
_MOVES = _ALIGNED | _floating("movu") | {f"movdqu{8 * size}": size for size in SIZES.values()}
_BLENDS = _sized("pblendm") | _floating("blendm")
_SHAPES = {"32x2": 8, "32x4": 16, "64x2": 16, "32x8": 32, "64x4": 32}  # and their bytes

LANE_BYTES |= _sized("padd", "psub", "pbroadcast") | _sized("psll", "psrl", "psra", letters="wdq")
LANE_BYTES |= _sized("psllv", "psrlv", "psrav", letters="wdq") | _sized("perm", letters="dq")
LANE_BYTES |= _floating("and", "andn", "or", "xor", "shuf", "unpckl", "unpckh", "perm", "permil")
LANE_BYTES |= {"pmuludq": 8, "pmuldq": 8, "pmulld": 4, "broadcastss": 4, "broadcastsd": 8}
LANE_BYTES |= {"pshufb": 1, "palignr": 1, "pshuflw": 2, "pshufhw": 2, "pshufd": 4}
LANE_BYTES |= {"movddup": 8, "movsldup": 4, "movshdup": 4}
LANE_BYTES |= {x: SIZES[x[7]] for x in vector.RULES if x.startswith("punpck")}
LANE_BYTES |= {x: SIZES[x[-1]] for x in vector.RULES if x.startswith(("pmovzx", "pmovsx"))}
LANE_BYTES |= dict.fromkeys((*_sized("pinsr", "pextr"), "pslldq", "psrldq"), 0)
LANE_BYTES |= dict.fromkeys(("movd", "movq", "movss", "movsd", "movlhps", "movhlps"), 0)
LANE_BYTES |= dict.fromkeys((*_floating("movl", "movh"), "insertps", "extractps"), 0)


def execute(state: State, instruction: Instruction) -> None:
    """Run an instruction of LANE_BYTES."""
    graph, name, op = state.graph, instruction.name, VectorStep(state, instruction)
    size, memory = LANE_BYTES[name], next((x for x in op.operands if isinstance(x, Memory)), None)
    if memory and name in _ALIGNED:
        require_aligned(state, memory)
    if name in TESTS:
        bits = TESTS[name](op, size)
        if instruction.mask:
            chosen = _chosen(state, instruction, len(bits), memory)
            bits = [graph.bitwise("and", x, y) for x, y in zip(bits, chosen, strict=True)]
        vector.deliver(state, instruction, masks.packed(graph, bits))
    elif instruction.mask is None:
        vector.deliver(state, instruction, _whole(op, size))
    elif not size:
        raise NotProvedError("unsupported mask")
    else:
        _masked(op, instruction, size, memory)


def _whole(op: VectorStep, size: int) -> Bytes:
    return RULES[op.name](op, size) if op.name in RULES else vector.RULES[op.name](op)


def _chosen(
    state: State, instruction: Instruction, count: int, memory: Memory | None
) -> masks.MaskBits:
    """A CPU need not touch the memory of a lane that is masked off, which its timing may show."""
    assert instruction.mask is not None
    bits = masks.bits_of(state.graph, read_bytes(state, instruction.mask), count)
    if memory and any(bit.taint & SECRET for bit in bits):
        raise NotProvedError("the mask of an access to memory depends on data")
    return [state.graph.constant(state.known(x, "a mask")) for x in bits] if memory else bits


def _masked(op: VectorStep, instruction: Instruction, size: int, memory: Memory | None) -> None:
    state, graph, name = op.state, op.graph, op.name
    narrowing = name in _NARROWINGS
    count = op.operands[1].bits // 8 // SIZES[name[-2]] if narrowing else op.size // size
    chosen = _chosen(state, instruction, count, memory)

    def address(lane: int) -> Node:
        assert memory is not None
        return graph.low(graph.sum([(1, effective_address(state, memory))], lane * size), 64)

    if name in _PACKINGS:
        if memory:
            raise NotProvedError("unsupported operand")
        order = [i for i, bit in enumerate(chosen) if distance(state, bit)]
        new, source = cut(op.zeros(op.size), size), cut(op.source(), size)
        for packed, spread in enumerate(order):
            to, start = (spread, packed) if "expand" in name else (packed, spread)
            new[to] = source[start]
        if "compress" in name:
            chosen = [graph.constant(int(i < len(order))) for i in range(count)]
    elif memory is op.operands[-1] and name in _MOVES:  # lanes that are masked off are not read
        lanes = enumerate(chosen)
        new = [state.load(address(i), size) if bit.data else op.zeros(size) for i, bit in lanes]
    else:
        new = cut(_whole(op, size), size)
    if memory is op.operands[0]:
        for lane in (i for i, bit in enumerate(chosen) if bit.data):
            state.store(address(lane), new[lane])
        return
    old = cut(op.zeros(op.size) if instruction.zeroing else op.read(int(name in _BLENDS)), size)
    merged = choose(graph, [(bit, [old[i], new[i]]) for i, bit in enumerate(chosen)])
    vector.deliver(state, instruction, merged)


_PACKINGS = _sized("pexpand", "pcompress", letters="dq") | _floating("expand", "compress")


@_rule(_MOVES | _BLENDS | _PACKINGS)
def _move(op: VectorStep, size: int) -> Bytes:
    """With no mask, each of these is a copy of its last operand."""
    return op.source()


@_rule(_sized("pand", "pandn", "por", "pxor", letters="dq"))
def _logic(op: VectorStep, size: int) -> Bytes:
    return vector.RULES[op.name[:-1]](op)


@_rule(_sized("pternlog", letters="dq"))
def _ternary(op: VectorStep, size: int) -> Bytes:
    triples = zip(*(op.lanes(op.read(i), 8) for i in range(3)), strict=True)
    return op.pack([ternary(op.graph, op.bits(0, 8), words) for words in triples], 8)


def _pairs(op: VectorStep, size: int) -> list[tuple[Node, Node]]:
    a, b = op.sources()
    return list(zip(op.lanes(a, size), op.lanes(b, size), strict=True))


@_rule({"pmadd52luq": 8, "pmadd52huq": 8})
def _multiply_add(op: VectorStep, size: int) -> Bytes:
    """Each factor is cut to 52 bits, and only a proof of its bound can remove that cut."""
    graph, totals = op.graph, []
    half = graph.low if op.name == "pmadd52luq" else graph.high
    for total, pair in zip(op.lanes(op.read(0), size), _pairs(op, size), strict=True):
        # In one order, so that the two halves come from one node.
        a, b = (graph.low(x, FACTOR_BITS) for x in sorted(pair, key=lambda x: x.index))
        totals.append(graph.sum([(1, total), (1, half(graph.product(a, b), FACTOR_BITS))]))
    return op.pack(totals, size)


@_rule({"pmullq": 8})
def _multiply(op: VectorStep, size: int) -> Bytes:
    return op.pack([op.graph.product(a, b) for a, b in _pairs(op, size)], size)


def _counts(op: VectorStep, size: int) -> list[int]:
    """For each lane, the immediate or that lane of the last operand, modulo the lane's bits."""
    if op.immediate is not None:
        return [op.immediate % (8 * size)] * (op.size // size)
    return [distance(op.state, x) % (8 * size) for x in op.lanes(op.source(), size)]


@_rule(_sized("prol", "pror", "prolv", "prorv", letters="dq"))
def _rotate(op: VectorStep, size: int) -> Bytes:
    pairs = zip(op.lanes(op.read(1), size), _counts(op, size), strict=True)
    return op.pack([shift(op.state, op.name[1:4], x, n, 8 * size) for x, n in pairs], size)


@_rule(_sized("pshld", "pshrd", "pshldv", "pshrdv", letters="wdq"))
def _funnel(op: VectorStep, size: int) -> Bytes:
    graph, bits, lanes = op.graph, 8 * size, []
    first = int(op.immediate is not None)
    sources = op.lanes(op.read(first), size), op.lanes(op.read(first + 1), size)
    for a, b, count in zip(*sources, _counts(op, size), strict=True):
        low, high, start = (b, a, bits - count) if op.name[3] == "l" else (a, b, count)
        lanes.append(graph.join(graph.high(low, start), bits - start, graph.low(high, start)))
    return op.pack(lanes, size)


@_rule(_blocks("broadcast", _SHAPES))
def _broadcast(op: VectorStep, size: int) -> Bytes:
    block = _SHAPES[op.name[-4:]]
    return op.source()[:block] * (op.size // block)


@_rule(_blocks("insert", list(_SHAPES)[1:]))
def _insert(op: VectorStep, size: int) -> Bytes:
    a, b = op.sources()
    parts = cut(a, len(b))
    parts[op.bits(0, 8) % len(parts)] = b
    return chain(parts)


@_rule(_blocks("extract", list(_SHAPES)[1:]))
def _extract(op: VectorStep, size: int) -> Bytes:
    parts = cut(op.source(), op.size)
    return parts[op.bits(0, 8) % len(parts)]


@_rule(_blocks("shuf", ("32x4", "64x2")))
def _shuffle_blocks(op: VectorStep, size: int) -> Bytes:
    parts, count = [cut(source, 16) for source in op.sources()], op.size // 16
    width = count // 2
    return chain([parts[2 * i // count][op.bits(width * i, width)] for i in range(count)])


@_rule(_sized("align", letters="dq"))
def _align(op: VectorStep, size: int) -> Bytes:
    (a, b), start = op.sources(), op.bits(0, 8) * size % op.size
    return (b + a)[start : start + op.size]


@_rule(_sized("perm", letters="bw"))
def _permute(op: VectorStep, size: int) -> Bytes:
    return vector.permute(op, *op.sources(), size)


@_rule(_sized("permt2", "permi2") | _floating("permt2", "permi2"))
def _permute_two(op: VectorStep, size: int) -> Bytes:
    first, second, last = map(op.read, range(3))
    control, table = (second, first) if op.name[4] == "t" else (first, second)
    return vector.permute(op, control, table + last, size)


_NARROWINGS = {f"pmov{pair}": SIZES[pair[1]] for pair in ("qd", "qw", "qb", "dw", "db", "wb")}


@_rule(_NARROWINGS)
def _narrow(op: VectorStep, size: int) -> Bytes:
    return chain([part[:size] for part in cut(op.source(), SIZES[op.name[-2]])])


@_rule(_sized("pmovm2"))
def _spread_mask(op: VectorStep, size: int) -> Bytes:
    bits = masks.bits_of(op.graph, op.source(), op.size // size)
    return op.pack([op.graph.sum([((1 << 8 * size) - 1, bit)]) for bit in bits], size)


def _less(graph: Graph, a: Node, b: Node, bits: int) -> Node:
    """1 or 0, for numbers that differ by less than 2^bits."""
    return graph.low(graph.sum([(-1, graph.high(graph.sum([(1, a), (-1, b)]), bits))]), 1)


def _compare(op: VectorStep, size: int) -> masks.MaskBits:
    """The predicates are =, <, <= and never, then their opposites."""
    graph, bits, kind, found = op.graph, 8 * size, op.name[4:-1], []
    predicate = {"eq": 0, "gt": 6}[kind] if op.immediate is None else op.bits(0, 3)
    for a, b in _pairs(op, size):
        if predicate % 4 == 0:
            bit = graph.low(graph.is_zero(graph.low(graph.sum([(1, a), (-1, b)]), bits), bits), 1)
        elif predicate % 4 == 3:
            bit = graph.zero
        else:
            x, y = (a, b) if kind == "u" else (graph.signed(a, bits), graph.signed(b, bits))
            bit = _less(graph, x, graph.sum([(1, y)], predicate % 4 - 1), bits)
        found.append(masks.flipped(graph, bit) if predicate >= 4 else bit)
    return found


def _test(op: VectorStep, size: int) -> masks.MaskBits:
    graph = op.graph
    both = [graph.bitwise("and", a, b) for a, b in _pairs(op, size)]
    clear = [graph.low(graph.is_zero(x, 8 * size), 1) for x in both]
    return clear if op.name[5] == "n" else [masks.flipped(graph, bit) for bit in clear]


def _signs(op: VectorStep, size: int) -> masks.MaskBits:
    parts = cut(op.source(), size)
    return [op.graph.high(gather(op.graph, part), 8 * size - 1) for part in parts]


for _names, _tester in (
    (_sized("pcmp", "pcmpu", "pcmpeq", "pcmpgt"), _compare),
    (_sized("ptestm", "ptestnm"), _test),
    ({f"pmov{letter}2m": size for letter, size in SIZES.items()}, _signs),
):
    LANE_BYTES |= _names
    TESTS |= dict.fromkeys(_names, _tester)
