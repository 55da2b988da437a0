"""The architectures that the prover reads."""

from collections.abc import Sequence
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.toolchain.host import NO_X86_DECODER, has_x86_decoder
from limbsmith.verify.kernel.aarch64 import AARCH64
from limbsmith.verify.kernel.execution.elf import link_objects, read_elf
from limbsmith.verify.kernel.execution.image import Image

INSTRUCTION_SETS = [AARCH64]
if has_x86_decoder():
    from limbsmith.verify.kernel.x86 import X86_64

    INSTRUCTION_SETS.insert(0, X86_64)


def load(path: Path, assume_constant: bool = False) -> Image:
    """Raises InputError unless `path` is a whole ELF object or shared library for one of them.

    `assume_constant` takes writable data to keep the values that the file gives it.
    """
    try:
        return read_elf(path, INSTRUCTION_SETS, assume_constant)
    except InputError as error:
        if has_x86_decoder():
            raise
        raise InputError(f"{error}; {NO_X86_DECODER}") from None


def link(paths: Sequence[Path]) -> Image:
    """As `load`, of several objects that call each other."""
    return link_objects(paths, INSTRUCTION_SETS)
