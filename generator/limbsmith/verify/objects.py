"""Compiles each source of a folder once, for the proofs and the tests to share."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from limbsmith import toolchain
from limbsmith.contract import Manifest
from limbsmith.errors import CheckError, ToolError
from limbsmith.toolchain import Compiler
from limbsmith.verify.files import sources

Job = tuple[str, Compiler | None, tuple[str, ...]]  # a source, who builds it, and flags


@dataclass
class Objects:
    """Each table maps a source's name to its object. Only `running` may be other than x86-64 ELF.

    `running` is built by `runner`, whose programs run on this host, under qemu-user if need be.
    """

    runner: Compiler
    running: dict[str, Path] = field(default_factory=dict)
    proving: dict[str, Path] = field(default_factory=dict)
    marked: dict[str, Path] = field(default_factory=dict)
    nasm: dict[str, Path] = field(default_factory=dict)
    win64: dict[str, Path] = field(default_factory=dict)
    win64_nasm: dict[str, Path] = field(default_factory=dict)


def twin(source: str) -> str:
    """The NASM file that has the same code as the `.S` file `source`."""
    return source.removesuffix(".S") + ".asm"


def build_objects(
    folder: Path, manifest: Manifest, work: Path, compiler: Compiler, prove: bool, win64: bool
) -> Objects:
    """Build into `work`. Raises `CheckError` if a source does not compile."""
    names, macro = sources(manifest), manifest.prefix.upper()
    assembly = [name for name in names if name.endswith(".S")]
    routines = [routine for backend in manifest.backends for routine in backend.routines]
    try:
        x86 = toolchain.x86_compiler(compiler)
    except ToolError:
        if prove and assembly:
            raise
        x86 = None
    objects = Objects(x86 if x86 and _links_and_runs(x86, compiler, work) else compiler)
    # A cross compiler that cannot link has no C library, and so only the freestanding headers.
    flags = () if x86 == objects.runner else ("-ffreestanding",)

    wanted: list[tuple[dict[str, Path], str, Job]] = []
    wanted += [(objects.running, name, (name, objects.runner, ())) for name in names]
    if x86:
        provable = {routine.source for routine in routines if prove}.union(assembly)
        wanted += [(objects.proving, name, (name, x86, flags)) for name in sorted(provable)]
        for routine in routines if prove else ():
            if any(place.startswith("@") for cut in routine.cuts for place in cut.places):
                marks = (*flags, f"-D{macro}_MARK_CUTS")
                wanted.append((objects.marked, routine.source, (routine.source, x86, marks)))
        abi = (f"-D{macro}_ABI_WIN64",)
        wanted += [(objects.win64, name, (name, x86, abi)) for name in assembly if win64]
        for name in assembly if toolchain.nasm() else ():
            if twin(name) in manifest.files:
                wanted.append((objects.nasm, name, (twin(name), None, ())))
                wanted += [(objects.win64_nasm, name, (twin(name), None, abi))] * win64

    def build(numbered: tuple[int, Job]) -> Path:
        number, (name, builder, options) = numbered
        out = work / f"{name}.{number}.o"
        try:
            return toolchain.compile_object(folder / name, out, options, builder)
        except ToolError as error:
            raise CheckError(f"{name} does not build: {error}") from None

    def quickness(job: Job) -> tuple[bool, int]:
        return not job[0].endswith(".c"), -(folder / job[0]).stat().st_size

    jobs = sorted(dict.fromkeys(job for _, _, job in wanted), key=quickness)
    with ThreadPoolExecutor(toolchain.cores()) as pool:
        built = dict(zip(jobs, pool.map(build, enumerate(jobs)), strict=True))
    for table, name, job in wanted:
        table[name] = built[job]
    return objects


def _links_and_runs(x86: Compiler, native: Compiler, work: Path) -> bool:
    if x86 == native:
        return True
    launcher = toolchain.launcher(x86)
    if launcher is None:
        return False
    source = work / "probe.c"
    source.write_text("#include <stdio.h>\nint main(void) { return 0; }\n")
    try:
        toolchain.run([*launcher, toolchain.build_program([source], work / "probe", (), x86)])
    except ToolError:
        return False
    return True
