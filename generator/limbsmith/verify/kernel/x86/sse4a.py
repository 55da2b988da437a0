"""AMD's bit-field instructions on whole bytes, which clang uses as shuffles under `-march`."""

from limbsmith.verify.kernel.execution.state import State, scatter
from limbsmith.verify.kernel.verdict import NotProvedError
from limbsmith.verify.kernel.x86.decoder import Immediate, Instruction
from limbsmith.verify.kernel.x86.operands import read_bytes
from limbsmith.verify.kernel.x86.vector import deliver

NAMES = ("insertq", "extrq")


def execute(state: State, instruction: Instruction) -> None:
    """The upper half of the result is undefined."""
    fields = [x.value & 63 for x in instruction.operands if isinstance(x, Immediate)]
    if not fields or any(field % 8 for field in fields):
        raise NotProvedError("unknown instruction")
    length, start = fields[0] // 8 or 8, fields[1] // 8
    if start + length > 8:
        raise NotProvedError("its field does not lie in the low half")
    low = read_bytes(state, instruction.operands[0])[:8]
    if instruction.name == "insertq":
        low[start : start + length] = read_bytes(state, instruction.operands[1])[:length]
    else:
        low = low[start : start + length] + scatter(state.graph.zero, 8 - length)
    deliver(state, instruction, low + scatter(state.graph.undefined(64), 8))
