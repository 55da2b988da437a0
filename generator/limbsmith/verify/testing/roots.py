"""The model's answers for `sqrt`."""

from functools import partial
from random import Random

from limbsmith.contract import BackendClaims, Manifest, api
from limbsmith.model import edwards, roots
from limbsmith.spec import Prime
from limbsmith.verify.backends import row_of
from limbsmith.verify.testing import samples
from limbsmith.verify.testing.examples import Example, Judged, Script, limb_bytes, limbs_in

_DRAWS = 32


def scripts(manifest: Manifest, backend: BackendClaims | None) -> dict[str, Script]:
    prime = manifest.target.prime
    if backend is None or row_of(backend).lanes > 1 or roots.lacks_sqrt(prime.p):
        return {}
    stem = f"{manifest.prefix}_{backend.name}"
    # A further field's back end may be lean, with neither this nor an inversion of its own.
    whole = any(r.symbol == f"{stem}_{api.INVERT_FERMAT.name}" for r in backend.routines)
    return {f"{stem}_sqrt": partial(_examples, prime, backend)} if whole else {}


def _examples(prime: Prime, backend: BackendClaims) -> list[Example]:
    p, accepted, random = prime.p, backend.accepted, Random(prime.p)
    decode = partial(backend.representation.decode, p=p)

    def holds(wanted: int, data: bytes) -> bool:
        limbs = limbs_in(data)
        return backend.reduced.holds(limbs) and decode(backend.reduced.evaluate(limbs)) == wanted

    drawn = [samples.draw(accepted, prime, random) for _ in range(_DRAWS)]
    found = []
    for limbs in (*drawn, *samples.edges(accepted, prime)):
        root = edwards.sqrt(decode(accepted.evaluate(limbs)), p)
        result = Judged(8 * len(limbs), partial(holds, root or 0))
        found.append(Example((limb_bytes(limbs),), (result,), -(root is None), aligned=True))
    return found
