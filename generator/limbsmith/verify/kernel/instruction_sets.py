"""The architectures that the prover reads."""

from collections.abc import Sequence
from pathlib import Path

from limbsmith.verify.kernel.aarch64 import AARCH64
from limbsmith.verify.kernel.execution.elf import link_objects, read_elf
from limbsmith.verify.kernel.execution.image import Image
from limbsmith.verify.kernel.x86 import X86_64

INSTRUCTION_SETS = (X86_64, AARCH64)


def load(path: Path, assume_constant: bool = False) -> Image:
    """Raises InputError unless `path` is a whole ELF object or shared library for one of them.

    `assume_constant` takes writable data to keep the values that the file gives it.
    """
    return read_elf(path, INSTRUCTION_SETS, assume_constant)


def link(paths: Sequence[Path]) -> Image:
    """As `load`, of several objects that call each other."""
    return link_objects(paths, INSTRUCTION_SETS)
