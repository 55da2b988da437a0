"""What can be generated, and what of it runs on this CPU."""

from dataclasses import dataclass, field
from pathlib import Path

from limbsmith import toolchain
from limbsmith.compiler.backends import BACKENDS
from limbsmith.errors import machine_failures
from limbsmith.spec import Target
from limbsmith.spec.arguments import catalog_at
from limbsmith.spec.catalog import packaged_catalog
from limbsmith.spec.formula import Formula


@dataclass(frozen=True)
class ListedBackend:
    name: str
    summary: str
    runs_here: bool


@dataclass(frozen=True)
class Listing:
    """`aliases` has the other names of each curve and prime. `formulas` have no prime yet."""

    curves: list[Target]
    primes: list[Target]
    backends: list[ListedBackend]
    aliases: dict[str, list[str]] = field(default_factory=dict)
    formulas: list[Formula] = field(default_factory=list)


@machine_failures()
def list_targets(spec: Path | str | None = None) -> Listing:
    """The spec file's curves and primes, then the packaged ones, and every back end."""
    catalogs = (packaged_catalog(), catalog_at(spec))
    features = toolchain.cpu_features()
    backends = [ListedBackend(b.name, b.summary, features >= b.needs) for b in BACKENDS]
    return Listing(
        _by_name([catalog.curves() for catalog in catalogs]),
        _by_name([catalog.primes() for catalog in catalogs]),
        backends,
        {t.name: c.aliases(t.name) for c in catalogs for t in (*c.primes(), *c.curves())},
        [catalogs[1].formula(name) for name in catalogs[1].formula_names()],
    )


def _by_name(groups: list[list[Target]]) -> list[Target]:
    packaged, own = groups
    names = {target.name for target in own}
    return own + [target for target in packaged if target.name not in names]
