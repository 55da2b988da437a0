"""A back end's own square root."""

from limbsmith.api.algebra import Algebra, Bits, Term, status
from limbsmith.api.function import Family, Function, Kind, Lemma, Param, Returns, Route, out
from limbsmith.model.roots import lacks_sqrt
from limbsmith.model.statements import roots
from limbsmith.spec.group import sqrt


def _sqrt(f: Algebra, _: Route, a: Term) -> tuple[Term, Bits]:
    one = f.constant(1)
    x, found = roots.root(f, roots.candidate(f, a, one), a, one, 0)
    return x, status(found)


FAMILY = Family("roots", "square roots", lambda target: not lacks_sqrt(target.prime.p))
LIMBS = Kind("limbs", "element in limbs")

SQRT = Function(
    "sqrt",
    "r = the square root of a whose least residue is even. Returns 0; or -1, with r = 0, if a is "
    "no square. Its time does not depend on which. Bounds and aliasing are as for invert_fermat.",
    (out(LIMBS, "r"), Param("a", LIMBS)),
    Returns.STATUS,
    family=FAMILY,
    sets=frozenset({"kernels"}),
    statement=_sqrt,
    reference=lambda target, a: sqrt(a, target.prime.p),
    lemmas=(Lemma.ROOT,),
    on=lambda backend: backend.lanes == 1,
    wipes=False,
)
