"""The public functions of a folder, and what each does in the checker's own words.

They are all that the target demands and the headers declare. The manifest's lists play no part.
"""

import re
from collections.abc import Collection

from limbsmith.contract import Manifest
from limbsmith.model.field_api import FUNCTIONS
from limbsmith.verify.claims import duties
from limbsmith.verify.testing import field_api, protocols, running

# By the end of the symbol. A batch, or a name with a number of lanes, does that for each string.
_LADDER = {
    "scalarmult": "out = the clamped scalar times u; -1 if that is zero",
    "scalarmult_base": "out = the clamped scalar times the base point; -1 if that is zero",
    "scalarmult_point": "out = scalar times (x, y); -1 off the curve or for the neutral element",
}
_EDWARDS = {
    "scalarmult": "out = scalar times point",
    "scalarmult_base": "out = scalar times the base point",
    "point_add": "out = first + second",
    "point_negate": "out = -point",
    "point_decode": "(x, y) = the point, if it is a canonical encoding",
    "point_encode": "out = the encoding of (x, y), if that is a point",
    "extended_decode": "p = the point, if it is a canonical encoding",
    "extended_encode": "out = the encoding of p",
    "extended_negate": "p = -p",
    "extended_scalarmult": "r = scalar times p",
    "extended_scalarmult_base": "r = scalar times the base point",
    "group_check": "0 only if the steps of RFC 9496 decode the string",
    "group_add": "out = a + b, in the prime-order group",
    "group_sub": "out = a - b, in the prime-order group",
    "group_scalarmult": "out = scalar times the element",
    "group_scalarmult_base": "out = scalar times the generator",
    "group_from_uniform": "out = the sum of the Elligator images of the halves of s",
    "keypair": "the keys of RFC 8032 for the seed, with the caller's hash",
    "sign": "the signature of RFC 8032, with the caller's hash",
    "signer_init": "s = the secret scalar, the key of the nonces and the public key of the seed",
    "signer_sign": "the signature of RFC 8032 under the keys in s, with the caller's hash",
    "verify": "0 only if the cofactored equation holds, for a key of large order; variable time",
}
_COMMON = {
    "supported": "1 only if the CPU has all that the code may use",
    "sqrt": FUNCTIONS["sqrt"].summary,
}
_MANY = re.compile(r"(_batch|\d+)$")
_ASIDE = re.compile(r"; an Edwards point.*|, (where (entry|p - 1)|with out_).*")


def claims(manifest: Manifest, declared: Collection[str]) -> dict[str, str]:
    """What each public function does, by its symbol."""
    checked, found = running.symbols(manifest), dict[str, str]()
    for field in manifest.by_field:
        words = _COMMON | (_EDWARDS if field.target.edwards_curve else _LADDER)
        stems = [field.prefix, *(duties.stem(field, backend) for backend in field.backends)]
        named = {f"{stem}_{name}": text for stem in stems for name, text in words.items()}
        if name := field_api.type_name(field):
            named |= {f"{name}_{each}": row.summary for each, row in FUNCTIONS.items()}
            named[f"{name}_supported"] = "whether any back end runs on this CPU"
        for formula in field.target.formulas:
            named[f"{field.prefix}_{formula.name}"] = f"the formula {formula.name} of spec.toml"
        for symbol in checked:
            if symbol in named:
                found[symbol] = named[symbol]
            elif (single := _MANY.sub("", symbol)) in named:
                found[symbol] = f"for each string, {named[single]}"
        for backend in field.backends:
            for symbol, operation in duties.operations(field, backend).items():
                if symbol in declared and symbol in checked:
                    found[symbol] = _ASIDE.sub("", operation.summary)
    return {s: found.get(s, "the model's result") for s in checked if s in found or s in declared}


def may_be_tested(manifest: Manifest) -> set[str]:
    """The public functions for which a test will do: those whose time depends on their inputs."""
    return {
        symbol
        for part in (*manifest.backends, None)
        for symbol in protocols.scripts(manifest, part)
        if symbol not in protocols.scripts(manifest, part, secret=True)
    }
