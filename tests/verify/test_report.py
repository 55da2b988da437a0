"""A proof counts only if all that it relies on is proved."""

from functools import partial

import pytest

from limbsmith.content import digest
from limbsmith.verify.evidence import Result
from limbsmith.verify.kernel.facts import Build, Fact
from limbsmith.verify.kernel.theorem import Theorem
from limbsmith.verify.kernel.verdict import Verdict
from limbsmith.verify.report import Report

X86, ARM = Build("x86_64"), Build("aarch64")


def proof(symbol, *rests_on, build=X86, statement=b"one"):
    theorem = Theorem(Fact(build, symbol, statement), frozenset(rests_on))
    return Verdict(symbol, theorems=(theorem,))


def entered(*verdicts):
    report = Report()
    for verdict in verdicts:
        part = Report()
        part.record(verdict, "")
        report.absorb(part)
    report.settle()
    return report, {symbol for symbol, r in report.results.items() if r.status == "proved"}


def settled(**relies):
    return entered(
        *(
            Verdict(symbol)
            if others is None
            else proof(symbol, *(Fact(X86, x, b"one") for x in others))
            for symbol, others in relies.items()
        )
    )


def test_a_proof_for_another_build_or_of_another_statement_does_not_serve():
    caller = proof("a", Fact(ARM, "b", b"one"), build=ARM)
    assert entered(caller, proof("b", build=ARM))[1] == {"a", "b"}
    assert entered(caller, proof("b", build=X86))[1] == {"b"}
    assert entered(caller, proof("b", build=ARM, statement=b"other"))[1] == {"b"}


def test_statements_are_told_apart_by_their_code_and_by_what_it_holds():
    def adding(n):
        return lambda a: a + n

    meanings = [adding(1), adding(2), lambda a: a + 1, lambda a: a - 1, partial(pow, 2), (1,), [1]]
    assert len({digest(meaning) for meaning in meanings}) == len(meanings)
    assert digest(adding(1)) == digest(meanings[0])
    with pytest.raises(TypeError):
        digest(partial(pow, object()))


def test_all_that_is_counted_as_tested_is_named():
    results = [Result("public", "", test="tested", claim="x"), Result("part", "", test="tested")]
    report = Report(results={result.symbol: result for result in results})
    assert report.counts["tested"] == 2
    assert report.to_json()["only_tested"] == ["public", "part"]
    assert "only tested: everything" in report.summary()
    report.results["other"] = Result("other", "", "proved")
    assert "only tested: public, part" in report.summary()


def test_a_chain_of_proofs_stands():
    report, proved = settled(a="bc", b="c", c="")
    assert (report.proved, proved) == (True, {"a", "b", "c"})


def test_what_relies_on_something_unproved_is_withdrawn():
    report, proved = settled(a="b", b="c", c=None, d="", e="x")
    assert (report.proved, proved) == (False, {"d"})
    assert report.results["a"].reason == "relies on b, which is not proved for x86_64"


def test_a_circle_proves_nothing():
    report, proved = settled(a="b", b="a", c="c")
    assert (report.proved, proved) == (False, set())


def test_a_symbol_must_meet_all_its_statements():
    report = Report()
    for proved in (True, False, True):
        report.record(proof("a") if proved else Verdict("a"), "")
    assert report.results["a"].status == "not proved with this compiler"


def test_a_public_function_is_proved_or_run():
    report = Report(results={"a": Result("a", "", "proved", claim="a = 1")})
    report.results["b"] = Result("b", "", test="tested", claim="b = 1")
    report.results["c"] = Result("c", "", test="not run on this CPU", claim="c = 1")
    report.demand_checks("install it")
    assert report.unproved == ["neither proved nor run here: c; install it"]
