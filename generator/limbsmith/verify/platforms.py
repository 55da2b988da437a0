"""One architecture that a folder is checked for, with the compilers that build for it here."""

from dataclasses import dataclass

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.toolchain.compilers import ARCHITECTURES, Compiler
from limbsmith.verify.backends import row_of


@dataclass(frozen=True)
class Platform:
    """The whole folder, built for one architecture. The `home` platform also checks the plain C.

    `prover` writes ELF for the prover to read. The programs of `runner` run on this host, under
    qemu-user if need be. Where the two are one compiler, what is proved is what is run. Where one
    is None, `lacks` says what to install. The compiler builds the folder without the back ends
    that are `omitted`.
    """

    architecture: str
    prover: Compiler | None
    runner: Compiler | None
    home: bool = True
    lacks: str = ""
    omitted: tuple[str, ...] = ()
    proving_flags: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return ARCHITECTURES[self.architecture].title

    @property
    def where(self) -> str:
        """What starts a message about this build. Shared code is checked in each."""
        return "" if self.home else f"for {self.title}, "

    def backends(self, field: Manifest) -> list[BackendClaims]:
        """Those that are proved and tested here.

        Away from home that includes the plain C only if dispatch can fall back on it.
        """
        built = [backend for backend in field.backends if backend.name not in self.omitted]
        own = [backend for backend in built if row_of(backend).architecture == self.architecture]
        if not self.home and any(not row_of(backend).features for backend in own):
            return own
        return [b for b in built if row_of(b).architecture in (self.architecture, None)]
