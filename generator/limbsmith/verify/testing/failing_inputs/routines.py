"""Explains an operation of a routine that is not proved: by operands, and an instruction."""

from dataclasses import dataclass

from limbsmith.verify.kernel.algebra.goals import GoalError
from limbsmith.verify.kernel.algebra.solver import THOROUGH
from limbsmith.verify.kernel.routines import Piece
from limbsmith.verify.kernel.verdict import NotProvedError, RefutedError, WrongResultError
from limbsmith.verify.testing.failing_inputs import operands


@dataclass(frozen=True)
class Search:
    """The solver is slow to give up on wrong code, so a glance comes before its last attempt.

    The search after that may evaluate `work` steps. If the contract is `doubtful`, a glance also
    comes before any proof.
    """

    work: int = operands.WORK
    doubtful: bool = False

    def __call__(self, piece: Piece, error: GoalError | None, effort: int) -> None:
        if error is None and not self.doubtful:
            return
        found = operands.search(piece.claim, self.work if effort == THOROUGH else operands.GLANCE)
        if found or effort == THOROUGH:
            raise _explained(piece, error or GoalError("is wrong", 0), found)


def _explained(piece: Piece, error: GoalError, found: operands.Operands | None) -> NotProvedError:
    claim = piece.claim
    suspects = [step for step in error.suspects if step in claim.origins]
    reason = f"{piece.results[error.result].name} {error}"
    if found is not None:
        values = operands.run(claim, found)
        suspects.sort(key=lambda step: not operands.loses_bits(claim, values, step))
        pairs = zip(piece.operands, found, strict=True)
        given = ", ".join(f"{x.name} = {x.bound.evaluate(limbs):#x}" for x, limbs in pairs)
        reason = f"{', '.join(x.name for x in piece.results)} is wrong for {given}"
    suspect = piece.describe(claim.origins[suspects[0]]) if suspects else ""
    if suspect:
        reason += f"; look at {suspect}"
    if found is None:
        return NotProvedError(reason)
    if not piece.is_whole:  # its operands may never take those values, or a hint may be false
        return RefutedError(reason)
    inputs = {x.name: limbs for x, limbs in zip(piece.operands, found, strict=True)}
    return WrongResultError(reason, inputs, suspect)
