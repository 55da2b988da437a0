"""Making keys and signing, over a hash of which nothing is known."""

from limbsmith.contract.comb import Comb
from limbsmith.model.eddsa import Scheme
from limbsmith.model.statements import Algebra, Bits, edwards


def digest(f: Algebra, scheme: Scheme, head: Bits, message: Bits, n: Bits, hash: Bits) -> Bits:
    """Of the head, and the n bytes at the address `message`, by the function at `hash`."""
    return f.named("digest", 16 * scheme.size, head, message, n, hash)


# These two compute modulo l. `f` must be that field's algebra.


def reduce(f: Algebra, scheme: Scheme, string: Bits) -> Bits:
    return f.to_bytes(f.number(string)).resized(8 * scheme.size)


def respond(f: Algebra, scheme: Scheme, nonce: Bits, challenge: Bits, secret: Bits) -> Bits:
    total = f.number(nonce) + f.number(challenge) * f.number(secret)
    return f.to_bytes(total).resized(8 * scheme.size)


def modulo_l(f: Algebra, scheme: Scheme, name: str, *strings: Bits) -> Bits:
    """One of those two, as the algebra of the curve's own field sees it."""
    return f.named(name, 8 * scheme.size, *strings)


def _expand(f: Algebra, scheme: Scheme, seed: Bits, hash: Bits) -> tuple[Bits, Bits]:
    nothing = f.bits(0, len(hash))
    low, high = digest(f, scheme, seed, nothing, nothing, hash).split(len(seed))
    return scheme.pruning(low), high


def _times_base(f: Algebra, table: Comb | None, scalar: Bits) -> Bits:
    """The formulas are complete, so Z is never zero, and points may share an inversion."""
    x, y, z, t = f.once(edwards.multiply_base, table, False, scalar)
    return edwards.encode(f, [x, y, f.nonzero(z), t])


def keypair(
    f: Algebra, scheme: Scheme, table: Comb | None, seed: Bits, hash: Bits
) -> tuple[Bits, Bits]:
    public_key = _times_base(f, table, _expand(f, scheme, seed, hash)[0])
    return public_key, f.join(seed, public_key)


def signer_init(f: Algebra, scheme: Scheme, table: Comb | None, seed: Bits, hash: Bits) -> Bits:
    secret, key = _expand(f, scheme, seed, hash)
    return f.join(secret, key, _times_base(f, table, secret))


def sign(f: Algebra, scheme: Scheme, table: Comb | None, secret_key: Bits, *tail: Bits) -> Bits:
    signer = signer_init(f, scheme, table, secret_key[: 8 * scheme.size], tail[-1])
    return signer_sign(f, scheme, table, signer, *tail)


def signer_sign(f: Algebra, scheme: Scheme, table: Comb | None, signer: Bits, *tail: Bits) -> Bits:
    """`tail` is the message, its length and the hash."""

    def hashed(*strings: Bits) -> Bits:
        head = f.join(*(f.bits(byte, 8) for byte in scheme.domain), *strings)
        return modulo_l(f, scheme, "reduce", digest(f, scheme, head, *tail))

    secret, key, public_key = signer.split(8 * scheme.size)
    nonce = hashed(key)
    commitment = _times_base(f, table, nonce)
    response = modulo_l(f, scheme, "respond", nonce, hashed(commitment, public_key), secret)
    return f.join(commitment, response)
