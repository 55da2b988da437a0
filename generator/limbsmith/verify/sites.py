"""Which architectures a folder is checked for, and the tools that build and run each here."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import BackendClaims, Manifest
from limbsmith.errors import CheckError, ProgramError, ToolError
from limbsmith.toolchain import Compiler
from limbsmith.verify.backends import row_of

_UNREADABLE = {"apx_f": "-mno-apxf", "tbm": "-mno-tbm", "xop": "-mno-xop"}  # and their remedies


@dataclass(frozen=True)
class Site:
    """The whole folder, built for one architecture. The `home` site also checks the plain C.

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

    def backends(self, field: Manifest) -> list[BackendClaims]:
        """Those that are proved and tested here.

        Away from home that includes the plain C only if dispatch can fall back on it.
        """
        built = [backend for backend in field.backends if backend.name not in self.omitted]
        own = [backend for backend in built if row_of(backend).architecture == self.architecture]
        if not self.home and any(not row_of(backend).features for backend in own):
            return own
        return [b for b in built if row_of(b).architecture in (self.architecture, None)]


def sites(folder: Path, manifest: Manifest, compiler: Compiler, work: Path) -> list[Site]:
    """One for each architecture that a back end needs, the home site first.

    Plain C is checked as `compiler` builds it, or else for the first architecture that is proved.
    """
    known, own = toolchain.ARCHITECTURES, compiler.architecture
    home = own if own in known else next(iter(known))
    wanted = {row_of(backend).architecture or home for backend in manifest.backends}
    further = (row_of(b).architecture for field in manifest.by_field for b in field.backends)
    names = sorted(wanted.union(filter(None, further)), key=lambda name: (name != home, name))
    plain = any(row_of(backend).architecture is None for backend in manifest.backends)
    found = [_site(name, compiler, plain and name == home, work) for name in names]
    return [
        replace(site, home=site is found[0], omitted=_omitted(folder, manifest, site, work))
        for site in found
    ]


def require_readable(site: Site) -> None:
    """Raises `ToolError` if the compiler may use an encoding that the prover cannot decode."""
    if site.prover and (found := sorted(site.prover.features & _UNREADABLE.keys())):
        raise ToolError(
            f"the prover cannot read the instructions of {' and '.join(found).upper()}, which "
            f"{site.prover} may use; add {' '.join(_UNREADABLE[name] for name in found)} to CC, "
            "and build the folder so"
        )


def _omitted(folder: Path, manifest: Manifest, site: Site, work: Path) -> tuple[str, ...]:
    """The vector back ends that this compiler, with its flags, builds the folder without."""
    rows = {row_of(backend) for field in manifest.by_field for backend in site.backends(field)}
    switches = {row.name: "IFMA" if row.avx512 else "AVX2" for row in rows if row.lanes > 1}
    if not switches or not (compiler := site.prover or site.runner):
        return ()
    header, flags = folder / f"{manifest.prefix}_config.h", ("-ffreestanding", "-dM", "-E")
    if header.name not in manifest.files:  # as in format 1
        return ()
    try:
        macros = toolchain.compile_object(header, work / "macros.h", flags, compiler).read_text()
    except ProgramError as error:
        raise CheckError(f"{header.name} does not build: {error}") from None
    lacking = re.findall(rf"#define {manifest.prefix.upper()}_HAS_(\w+) 0\n", macros)
    return tuple(sorted(name for name, switch in switches.items() if switch in lacking))


def _site(architecture: str, compiler: Compiler, plain: bool, work: Path) -> Site:
    """`plain` says that it has C which `compiler` can build, whatever that is for."""
    usable = plain or compiler.architecture == architecture
    native = compiler if usable and toolchain.launcher(compiler) is not None else None
    if architecture == "x86_64" and not toolchain.has_x86_decoder():
        return Site(architecture, None, native, lacks=toolchain.NO_X86_DECODER)
    try:
        prover = toolchain.elf_compiler(architecture, compiler)
    except ToolError as error:
        return Site(architecture, None, native, lacks=str(error))
    links = prover == compiler or _links(prover, work)
    packages = toolchain.ARCHITECTURES[architecture].packages
    if beyond := toolchain.beyond_this_cpu(prover):
        lacks = f"the flags in CC ask for {', '.join(beyond)}, which this CPU lacks"
    elif toolchain.launcher(prover) is None:
        lacks = f"programs for {architecture} do not run here; install qemu-user"
        lacks += "" if links else f", {packages}"
    elif links:
        return Site(architecture, prover, prover)
    else:
        lacks = f"{prover} cannot link programs; install {packages}"
    # A cross compiler that cannot link has no C library, only the freestanding headers.
    flags = () if links else ("-ffreestanding",)
    return Site(architecture, prover, native, lacks="" if native else lacks, proving_flags=flags)


def _links(compiler: Compiler, work: Path) -> bool:
    source = work / "probe.c"
    source.write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
    try:
        toolchain.build_program([source], work / "probe", (), compiler)
    except ToolError:
        return False
    return True
