"""A proof counts only if all that it relies on is proved."""

from limbsmith.verify.kernel import Verdict
from limbsmith.verify.report import Report, Result


def settled(**relies):
    report = Report()
    for symbol, others in relies.items():
        part = Report()
        part.record(Verdict(symbol, others is not None, "", 0, relies=tuple(others or "")), "")
        report.absorb(part)
    report.settle()
    return report, {symbol for symbol, r in report.results.items() if r.status == "proved"}


def test_a_chain_of_proofs_stands():
    report, proved = settled(a="bc", b="c", c="")
    assert (report.proved, proved) == (True, {"a", "b", "c"})


def test_what_relies_on_something_unproved_is_withdrawn():
    report, proved = settled(a="b", b="c", c=None, d="", e="x")
    assert (report.proved, proved) == (False, {"d"})
    assert report.results["a"].reason == "relies on b, which is not proved"


def test_a_circle_proves_nothing():
    report, proved = settled(a="b", b="a", c="c")
    assert (report.proved, proved) == (False, set())


def test_a_symbol_must_meet_all_its_statements():
    report = Report()
    for proved in (True, False, True):
        report.record(Verdict("a", proved, "", 0), "")
    assert report.results["a"].status == "not proved with this compiler"


def test_a_public_function_is_proved_or_run():
    report = Report(results={"a": Result("a", "", "proved", claim="a = 1")})
    report.results["b"] = Result("b", "", test="tested", claim="b = 1")
    report.results["c"] = Result("c", "", test="not run on this CPU", claim="c = 1")
    report.demand_checks("install it")
    assert report.unproved == ["neither proved nor run here: c; install it"]
