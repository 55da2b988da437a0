"""Proves that x86-64 machine code meets its contract for every input.

image, decoder           bytes to instructions
state, scalar, vector    what an instruction does, as nodes of a dataflow `graph`
machine, frame, rounds   a whole call; memory, the ABI, constant time and loops are checked here
hints, calls, fields     the field operations of a round, and the formula that they make
claim, goals             one operation, cut out and proved
values, words, solver    the arithmetic behind that
witness                  a failing input, when a proof fails
"""

from limbsmith.verify.prover.routines import prove_routines
from limbsmith.verify.prover.verdict import Verdict

__all__ = ["Verdict", "prove_routines"]
