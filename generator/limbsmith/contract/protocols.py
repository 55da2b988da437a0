"""The functions that protocols are built from: full points, a prime-order group and signatures."""

from dataclasses import dataclass

# The widths of the signed digits that verifying takes: for R, for the key, and for the low and the
# high half of the base point's scalar.
WINDOWS = (5, 5, 6, 6)


@dataclass(frozen=True)
class ProtocolFunction:
    """A function of the dispatcher, and of each back end that is no batch.

    It takes `outputs`, each with its length as C, and then `inputs`. They are byte strings, but
    for the count `n` and the caller's `hash`. One that `fails` returns 0 or -1.
    """

    name: str
    outputs: tuple[tuple[str, str], ...]
    inputs: tuple[str, ...]
    summary: str
    fails: bool = True
    constant_time: bool = True


@dataclass(frozen=True)
class Protocol:
    """`name` ends those of its C files, which no other function needs."""

    name: str
    title: str
    entries: tuple[ProtocolFunction, ...]


_ELEMENT = (("out", "{P}_GROUP_BYTES"),)

POINT = Protocol(
    "point",
    "scalarmult_point",
    (
        ProtocolFunction(
            "scalarmult_point",
            (("out", "2 * {P}_BYTES"),),
            ("scalar", "point"),
            "out = scalar times the point, with both coordinates.",
        ),
    ),
)
GROUP = Protocol(
    "group",
    "the group of prime order",
    (
        ProtocolFunction(
            "group_check", (), ("element",), "Returns 0 if the string is an element, else -1."
        ),
        ProtocolFunction("group_add", _ELEMENT, ("a", "b"), "out = a + b."),
        ProtocolFunction("group_sub", _ELEMENT, ("a", "b"), "out = a - b."),
        ProtocolFunction(
            "group_scalarmult", _ELEMENT, ("scalar", "element"), "out = scalar times the element."
        ),
        ProtocolFunction(
            "group_scalarmult_base", _ELEMENT, ("scalar",), "out = scalar times the generator."
        ),
        ProtocolFunction(
            "group_from_uniform",
            _ELEMENT,
            ("s",),
            "out = the element for s, which is twice as long. A uniform s gives a uniform element.",
            fails=False,
        ),
    ),
)
SIGN = Protocol(
    "sign",
    "signatures",
    (
        ProtocolFunction(
            "keypair",
            (("public_key", "{P}_POINT_BYTES"), ("secret_key", "2 * {P}_POINT_BYTES")),
            ("seed", "hash"),
            "The keys for a random seed. The secret key is the seed and then the public key.",
            fails=False,
        ),
        ProtocolFunction(
            "sign",
            (("signature", "2 * {P}_POINT_BYTES"),),
            ("secret_key", "message", "n", "hash"),
            "Signs n bytes. It uses only the secret key's seed, and derives the public key again.",
            fails=False,
        ),
        ProtocolFunction(
            "signer_init",
            (("s", "sizeof *s"),),
            ("seed", "hash"),
            "Derives all that signing needs from a seed, which is a secret key's first half.",
            fails=False,
        ),
        ProtocolFunction(
            "signer_sign",
            (("signature", "2 * {P}_POINT_BYTES"),),
            ("s", "message", "n", "hash"),
            "Signs n bytes as sign does, in little more than half the time.",
            fails=False,
        ),
        ProtocolFunction(
            "verify",
            (),
            ("signature", "public_key", "message", "n", "hash"),
            "Returns 0 for a valid signature, else -1. Its time depends on its inputs.",
            constant_time=False,
        ),
    ),
)
PROTOCOLS = (POINT, GROUP, SIGN)
SUMMARIES = {entry.name: entry.summary for protocol in PROTOCOLS for entry in protocol.entries}
