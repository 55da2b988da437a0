"""The contents of a generated folder's `manifest.json`."""

from dataclasses import dataclass, replace

from limbsmith.contract.bound import Bound
from limbsmith.contract.comb import Comb
from limbsmith.contract.representation import PLAIN, Representation
from limbsmith.contract.routine import Routine, Status
from limbsmith.spec import Prime, Target

FILE_NAME = "manifest.json"
FORMAT = 3


@dataclass(frozen=True)
class Function:
    """A C function or a fact that has no limb-level contract, such as `scalarmult`."""

    symbol: str
    status: Status
    claim: str


@dataclass(frozen=True)
class BackendClaims:
    """One back end. `features` are the CPUID features that it may use, beyond plain x86-64.

    Every public field function takes inputs within `accepted` and returns them within `reduced`.
    Fused routines take and return elements within `reduced`. In memory a limb has `limb_bytes`,
    and an element fills whole 64-bit words.
    """

    name: str
    features: tuple[str, ...]
    accepted: Bound
    reduced: Bound
    routines: tuple[Routine, ...]
    functions: tuple[Function, ...] = ()
    representation: Representation = PLAIN
    limb_bytes: int = 8

    @property
    def words(self) -> int:
        return -(-self.limb_bytes * len(self.reduced.limbs) // 8)

    @property
    def is_vector(self) -> bool:
        """Whether its field functions work on several elements at once."""
        return any(routine.lanes > 1 for routine in self.routines)


@dataclass(frozen=True)
class FieldClaims:
    """A further field of the folder, such as `sc`, the integers modulo a curve's large prime.

    Its symbols, macros and files are those of a folder for `prime` with the prefix `PREFIX_name`.
    """

    name: str
    prime: Prime
    backends: tuple[BackendClaims, ...]
    functions: tuple[Function, ...] = ()


@dataclass(frozen=True)
class Manifest:
    """`prefix` starts every symbol. `files` maps each other file's path to its SHA-256.

    `proved` is false for a folder written with `--no-prove`; no status then says proved. Like
    each `status`, it is for readers, and the checker ignores it. `format` is the one that the
    file claimed.

    Nothing is stated that follows from something else: a back end's name gives its architecture,
    ABIs and lanes, and the target gives its formulas and the meaning of each whole function.
    """

    target: Target
    prefix: str
    proved: bool
    backends: tuple[BackendClaims, ...]
    functions: tuple[Function, ...]
    files: dict[str, str]
    table: Comb | None = None  # the shape of the fixed-base table
    fields: tuple[FieldClaims, ...] = ()
    format: int = FORMAT

    @property
    def is_older(self) -> bool:
        """Whether a release with another API than today's wrote it."""
        return self.format < FORMAT

    @property
    def folder_prefix(self) -> str:
        """What starts the symbols that all the fields of the folder share."""
        start = self.prefix.removesuffix("_sc")
        return start if f"{start}.h" in self.files else self.prefix

    @property
    def by_field(self) -> tuple["Manifest", ...]:
        """This manifest, then each further field's as if the field were a folder's target."""
        return (self, *map(self._of_field, self.fields))

    def _of_field(self, claims: FieldClaims) -> "Manifest":
        own = self.target
        target = Target(f"{own.name}_{claims.name}", own.title, claims.prime, api=own.scalars_api)
        return replace(
            self,
            target=replace(
                target, inversion=own.inversion, small=own.small, canonical=own.canonical
            ),
            prefix=f"{self.prefix}_{claims.name}",
            backends=claims.backends,
            functions=claims.functions,
            table=None,
            fields=(),
        )
