"""What the planner and the kernels need from a representation."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from limbsmith.compiler.ir.builder import Builder, Overflow
from limbsmith.compiler.ir.word import Op, Word, without_dead
from limbsmith.contract import PLAIN, Bound, Representation
from limbsmith.spec import Prime

SKIPPED = "none"
# These give a bit. `below_p` takes a string, and the others a least residue.
QUESTIONS = ("is_zero", "low_bit", "below_p")

# Roughly the micro-operations of each op; anything else counts 1.
_COSTS = {"mul_wide": 2.0, "funnel": 2.0}


@dataclass(frozen=True)
class Number:
    words: tuple[Word, ...]
    bound: Bound


@dataclass(frozen=True)
class Outcome:
    bound: Bound
    cost: float


class Arithmetic(ABC):
    """Lowers the operations of the field IR.

    Besides those that formulas use there are `mul_small` (by a 32-bit word), `reduce` (of a number
    within `double`), and `from_bytes` and `to_bytes`, whose byte strings are full 64-bit words.
    `from_bytes` takes m bits: in a folded form, from the bit that its constant names. Montgomery
    form has `from_number` instead, which takes all the bits.

    The field API's kernels also use `half` and the `QUESTIONS`. `residue` is the number that
    `to_bytes` gives, in limbs, and `least` the same without leaving the representation.
    """

    prime: Prime
    reduced: Bound  # what public functions return, and what fused routines take and return
    accepted: Bound  # what public functions take
    double: Bound  # what the public `reduce` takes
    small_limit: int  # `scale` takes constants below this
    representation: Representation = PLAIN  # `constant` and `from_bytes` enter it
    sums_products = False  # whether it has `dot`
    has_least = True
    widest = 128
    limb_bytes = 8  # in memory

    def __init__(self, prime: Prime) -> None:
        self.prime = prime
        self._outcomes: dict[tuple[str, tuple[Bound, ...], int, str], Outcome | str] = {}

    @property
    def words(self) -> int:
        """How many 64-bit words hold an element."""
        return -(-self.limb_bytes * len(self.reduced.limbs) // 8)

    @abstractmethod
    def reductions(self, operation: str) -> tuple[str, ...]:
        """The ways to reduce the result, strongest first. The first gives `reduced`."""

    @abstractmethod
    def describe(self, reduction: str) -> str:
        """A few words on what a reduction does."""

    @abstractmethod
    def lower(
        self,
        builder: Builder,
        operation: str,
        operands: Sequence[Number],
        constant: int,
        reduction: str,
    ) -> Number:
        """Emits one operation. Raises Overflow if the operands are too large for it."""

    def details(self, operation: str, operands: Sequence[Bound], reduction: str) -> str:
        """What else was decided for operands of these sizes, such as how to multiply them."""
        return ""

    def notes(self) -> list[str]:
        """Sentences on what this prime's shape and free bits decided, for `explain`."""
        return []

    def cost(self, ops: Sequence[Op]) -> float:
        return sum(_COSTS.get(op.kind, 1.0) for op in ops)

    def outcome(
        self, operation: str, operands: Sequence[Bound], constant: int, reduction: str
    ) -> Outcome:
        """The bound and cost of the real lowering, run on words of which only maxima are known."""
        key = (operation, tuple(operands), constant, reduction)
        if key not in self._outcomes:
            builder = Builder(self.widest)
            numbers = [Number(tuple(map(builder.word, b.limbs)), b) for b in operands]
            try:
                result = self.lower(builder, operation, numbers, constant, reduction)
                cost = self.cost(without_dead(builder.ops, result.words))
                self._outcomes[key] = Outcome(result.bound, cost)
            except Overflow as error:
                self._outcomes[key] = str(error)
        found = self._outcomes[key]
        if isinstance(found, str):
            raise Overflow(found)
        return found


def in_words(limbs: list[int], limb_bytes: int) -> list[int]:
    """The 64-bit words that hold these limbs. Of two in a word, the first is its low half."""
    if limb_bytes == 8:
        return limbs
    return [low | high << 32 for low, high in zip_longest(limbs[::2], limbs[1::2], fillvalue=0)]


def select(builder: Builder, bit: Number, if_zero: Number, if_one: Number) -> Number:
    """Selection is the same in every representation."""
    if if_zero.bound.weights != if_one.bound.weights:
        raise Overflow("the two choices differ in length")
    zero = builder.is_zero(bit.words[0])
    pairs = zip(if_one.words, if_zero.words, strict=True)
    words = tuple(builder.select(zero, one, other) for one, other in pairs)
    return Number(words, if_zero.bound.join(if_one.bound))
