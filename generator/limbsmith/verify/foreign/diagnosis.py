"""Says why somebody else's routine did not prove: another convention, or a failing input."""

from dataclasses import replace

from limbsmith.errors import CheckError, ToolError
from limbsmith.model.operations import expected
from limbsmith.spec import Target
from limbsmith.verify.foreign import running
from limbsmith.verify.foreign.convention import OPS, Convention
from limbsmith.verify.foreign.finding import Failure, Finding
from limbsmith.verify.foreign.guessing import guess
from limbsmith.verify.foreign.subject import Subject
from limbsmith.verify.kernel.execution.sections import NOT_CONSTANT
from limbsmith.verify.kernel.verdict import Verdict


def diagnosed(
    finding: Finding, subject: Subject, given: Convention, verdict: Verdict, radix_is_given: bool
) -> Finding:
    """Accuses the routine only if no usual convention suits it."""
    best = given
    if NOT_CONSTANT in verdict.reason and not given.assume_constant:
        best = replace(given, assume_constant=True)
        if subject.proves(best):
            return replace(finding, suggestion=best.flags_beyond(given))
    found = guess(subject, best, radix_is_given)
    if found:
        best = found.convention
    finding = replace(finding, suggestion=best.flags_beyond(given))
    if found and found.excuses:
        reason = f"it does not prove as given, but does with {' '.join(finding.suggestion)}"
        return replace(finding, outcome="undecided", reason=reason)
    return _confirmed(finding, subject, given, verdict) if verdict.counterexample else finding


def _confirmed(finding: Finding, subject: Subject, given: Convention, verdict: Verdict) -> Finding:
    """Runs the routine on the prover's failing input, if it can be run here."""
    limbs = dict(verdict.counterexample or {})
    inputs = {name: given.inputs.evaluate(x) for name, x in limbs.items()}
    wanted = _right_result(given, list(inputs.values()))
    reason = "no one instruction is at fault"
    if verdict.suspect:
        reason = f"the fault is at or near {verdict.suspect}"
    try:
        image = subject.image(given.assume_constant)
        result = running.run(image, subject.symbol, given.word_bits // 8, limbs.values())
        got = given.inputs.evaluate(result)
    except (ToolError, CheckError) as error:
        got = None
        reason += f"; not confirmed by running it: {str(error).splitlines()[0].rstrip(':')}"
    if got is not None and got % given.prime.p == wanted:
        reason = f"the prover finds that {finding.reason}, but running it gives the right result"
        return replace(finding, outcome="undecided", reason=reason)
    failure = Failure(inputs, wanted, got, limbs)
    return replace(finding, outcome="wrong", reason=reason, failure=failure)


def _right_result(given: Convention, operands: list[int]) -> int:
    p, form = given.prime.p, given.representation
    plain = [form.decode(x, p) for x in operands]
    (result,) = expected(OPS[given.op].meaning, Target("field", "field", given.prime), plain)
    return form.encode(result, p)
