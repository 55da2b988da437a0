"""The algebra beside the instructions, for whoever reviews them."""

from collections.abc import Iterable, Iterator

from limbsmith.compiler.codegen.shared.operands import Instruction
from limbsmith.compiler.ir.field import Node
from limbsmith.compiler.ir.word import Word
from limbsmith.compiler.kernels.kernel import Kernel


def commented(kernel: Kernel, body: Iterable[Instruction]) -> Iterator[Instruction]:
    """Adds a line wherever the schedule turns to another field operation, row or reduction."""
    steps = {step.node.name: step for step in kernel.plan.steps}
    begun: set[str] = set()
    node = note = ""
    for instruction in body:
        if instruction.node and instruction.node != node:
            node, note = instruction.node, ""
            if kernel.signature.fused:
                text = f"{node}, continued" if node in begun else kernel.comment(steps[node])
                yield Instruction(".comment", (text,))
            begun.add(node)
        if instruction.note and instruction.note != note:
            note = instruction.note
            yield Instruction(".comment", (note.format(*_factors(steps[node].node)),))
        yield instruction


def _factors(node: Node) -> tuple[str, ...]:
    """What a note's numbers stand for. Some operations multiply by constants of their own."""
    own = {
        "sqr": node.operands * 2,
        "from_bytes": (*node.operands, "R^2"),
        "from_number": (*node.operands, "R^2"),
        "append": (" + ".join(node.operands), "R^2"),
        "reduce": ("low_half", "R", "high_half", "R^2"),
    }
    return own.get(node.operation, node.operands)


def limb_names(kernel: Kernel) -> dict[Word, str]:
    values = reversed(list(kernel.values.items()))
    return {word: f"{name}[{i}]" for name, number in values for i, word in enumerate(number.words)}
