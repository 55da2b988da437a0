"""The statements of full points, the prime-order group and signing. `verify` has none."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.contract.protocols import GROUP, POINT, SIGN
from limbsmith.model.eddsa import Scheme, scheme_of
from limbsmith.model.statements import eddsa, full_point, prime_order
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims import duties
from limbsmith.verify.functions import hashing, hosts
from limbsmith.verify.functions.elements import Elements, stated
from limbsmith.verify.functions.exchange import route_of
from limbsmith.verify.functions.shapes import STATUS
from limbsmith.verify.kernel.functions import Public, Statement, String
from limbsmith.verify.testing.protocols import owed


def sources(manifest: Manifest, backend: BackendClaims) -> list[str]:
    return [f"{duties.stem(manifest, backend)}_{each.name}.c" for each in owed(manifest, backend)]


def scheme_in(manifest: Manifest) -> Scheme | None:
    scheme = scheme_of(manifest.target) if SIGN in owed(manifest, None) else None
    return scheme if isinstance(scheme, Scheme) else None


def _strings(**sizes: int) -> list[String]:
    written = ("out", "public_key", "new_secret_key", "new_signer", "signature")
    return [String(name, "out" if name in written else "in", n) for name, n in sizes.items()]


def statements(manifest: Manifest, backend: BackendClaims) -> Iterator[Statement]:
    size, has, table = manifest.target.prime.byte_length, owed(manifest, backend), manifest.table

    def own(
        name: str, meaning: Callable[..., Any], returns: int, *words: Public, **sizes: int
    ) -> Statement:
        symbol, features = f"{duties.stem(manifest, backend)}_{name}", row_of(backend).features
        parameters: list[String | Public] = [*_strings(**sizes), *words]
        return stated(symbol, parameters, meaning, returns=returns, features=features)

    if POINT in has:
        route = route_of(manifest, backend)
        yield own(
            "scalarmult_point",
            lambda f, k, point: full_point.scalarmult_point(f, route, k, point),
            STATUS,
            out=2 * size,
            scalar=size,
            point=2 * size,
        )
    if GROUP in has:
        ends = {"out": size, "scalar": prime_order.group_of(manifest.target).scalars.byte_length}
        yield own("group_check", prime_order.group_check, STATUS, element=size)
        yield own("group_add", prime_order.group_add, STATUS, out=size, a=size, b=size)
        yield own("group_sub", prime_order.group_sub, STATUS, out=size, a=size, b=size)
        yield own("group_scalarmult", prime_order.group_scalarmult, STATUS, **ends, element=size)
        yield own(
            "group_scalarmult_base",
            lambda f, k: prime_order.group_scalarmult_base(f, table, k),
            STATUS,
            **ends,
        )
        yield own("group_from_uniform", prime_order.group_from_uniform, 0, out=size, s=2 * size)
    if SIGN in has and (scheme := scheme_in(manifest)):
        n = scheme.size
        keypair = own(
            "keypair",
            lambda f, *given: eddsa.keypair(f, scheme, table, *given),
            0,
            hashing.HASH,
            public_key=n,
            new_secret_key=2 * n,
            seed=n,
        )
        for key in keypair.written:
            yield replace(keypair, aliases=(key.name, "seed"))
        yield own(
            "signer_init",
            lambda f, *given: eddsa.signer_init(f, scheme, table, *given),
            0,
            hashing.HASH,
            new_signer=3 * n,
            seed=n,
        )
        for meaning, secret in (
            (eddsa.sign, {"secret_key": 2 * n}),
            (eddsa.signer_sign, {"s": 3 * n}),
        ):
            sign = own(
                meaning.__name__,
                lambda f, *given, meaning=meaning: meaning(f, scheme, table, *given),
                0,
                *(hashing.MESSAGE, hashing.LENGTH, hashing.HASH),
                signature=2 * n,
                **secret,
            )
            yield replace(sign, aliases=(*sign.aliases, hashing.MESSAGE.name))


def _modulo_l(prefix: str, size: int) -> Iterator[tuple[str, str, list[String]]]:
    yield "reduce", f"{prefix}_sign_reduce", _strings(out=size, digest=2 * size)
    strings = _strings(out=size, nonce=size, challenge=size, secret=size)
    yield "respond", f"{prefix}_sign_respond", strings


def helpers(manifest: Manifest) -> Iterator[Statement]:
    """What signing calls, as the curve's own field sees it."""
    if (scheme := scheme_in(manifest)) is None:
        return
    yield from hashing.digests(manifest, scheme)
    for name, symbol, strings in _modulo_l(manifest.prefix, scheme.size):
        yield stated(
            symbol,
            strings,
            lambda f, *given, name=name: eddsa.modulo_l(f, scheme, name, *given),
            aliases=(),
        )


def on_scalars(
    manifest: Manifest, scheme: Scheme, scalars: Manifest
) -> tuple[list[Statement], list[Statement]]:
    """Those in the field of the scalars, and what they call of its API."""
    claims = [
        stated(symbol, strings, lambda f, *x, m=name: getattr(eddsa, m)(f, scheme, *x), aliases=())
        for name, symbol, strings in _modulo_l(manifest.prefix, scheme.size)
    ]
    e = Elements.on(scalars, None)
    reductions = [
        stated(
            f"{e.name}_reduce_bytes",
            (e.array("r", "out"), String("s", "in", n), Public("n", n)),
            lambda f, s, _: f.number(s),
        )
        for n in (scheme.size, 2 * scheme.size)
    ]
    return [*hashing.digests(manifest, scheme), *claims], [*hosts.arithmetic(e), *reductions]
