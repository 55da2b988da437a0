"""The libraries that have the group and the signatures of a standard curve."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from limbsmith import api, toolchain
from limbsmith.errors import ToolError
from limbsmith.model.eddsa import Hash
from limbsmith.spec import Target
from limbsmith.spec.catalog import packaged_catalog

PEER = "peer"  # the prefix of an adapter's functions
_ADAPTERS = Path(__file__).with_name("adapters")


@dataclass(frozen=True)
class Standard:
    """A library that has the group and the signatures of a packaged curve, and their hash."""

    name: str
    curve: str
    adapter: str
    link: str
    digest: Hash

    def covers(self, target: Target) -> bool:
        standard = packaged_catalog().resolve(self.curve)
        return (target.prime.p, target.curve) == (standard.prime.p, standard.curve)

    def has(self, function: api.Function) -> bool:
        return f" {PEER}_{function.name}(" in (_ADAPTERS / self.adapter).read_text()

    def build(self, work: Path) -> Path:
        """A shared library with its adapter's functions. `ToolError` if it is not installed."""
        out, flags = work / f"{self.name}-protocols.so", ["-shared", self.link]
        return toolchain.build_program([_ADAPTERS / self.adapter], out, flags)


def _sha512(data: bytes, _: int) -> bytes:
    return hashlib.sha512(data).digest()


def _shake256(data: bytes, size: int) -> bytes:
    return hashlib.shake_256(data).digest(size)


STANDARDS = (
    Standard("libsodium", "ed25519", "sodium_protocols.c", "-lsodium", _sha512),
    Standard("libdecaf", "ed448", "decaf_protocols.c", "-ldecaf", _shake256),
)


def installed(
    target: Target, work: Path, notes: list[str]
) -> tuple[Standard, Path] | tuple[None, None]:
    for standard in (each for each in STANDARDS if each.covers(target)):
        try:
            return standard, standard.build(work)
        except ToolError:
            notes.append(f"{standard.name} is not installed with its headers")
    return None, None
