"""x86-64: its registers, its two calling conventions, and what its instructions do."""

from limbsmith.verify.kernel.execution.abi import Abi
from limbsmith.verify.kernel.execution.instruction_set import InstructionSet
from limbsmith.verify.kernel.execution.register_file import VectorFile
from limbsmith.verify.kernel.x86.decoder import (
    FIRST_MASK,
    RAX,
    RBP,
    RBX,
    RCX,
    RDI,
    RDX,
    REGISTERS,
    RSI,
    RSP,
    decode,
)
from limbsmith.verify.kernel.x86.detection import REPORTS
from limbsmith.verify.kernel.x86.relocations import THROUGH_TABLE, relocate
from limbsmith.verify.kernel.x86.stepping import step

SYSTEM_V = Abi(
    "System V",
    arguments=(RDI, RSI, RDX, RCX, 8, 9),
    result=RAX,
    preserved=(RBX, RBP, 12, 13, 14, 15),
    red_zone=128,
)
WIN64 = Abi(
    "Win64",
    arguments=(RCX, RDX, 8, 9),
    result=RAX,
    preserved=(*SYSTEM_V.preserved, RDI, RSI),
    preserved_vectors=tuple(range(6, 16)),
    preserved_vector_bytes=16,
    shadow_space=32,
)

_AVX512 = [f"avx512{part}" for part in ("f", "vl", "dq", "bw", "ifma", "vbmi", "vbmi2")]

X86_64 = InstructionSet(
    name="64-bit x86",
    architecture="x86_64",
    elf_machine="EM_X86_64",
    general_names=(
        "rax",
        "rcx",
        "rdx",
        "rbx",
        "rsp",
        "rbp",
        "rsi",
        "rdi",
        *(f"r{n}" for n in range(8, 16)),
    ),
    vector_names=(*(f"xmm{n}" for n in range(FIRST_MASK)), *(f"k{n}" for n in range(8))),
    vector_bytes=64,
    vector_files=(
        VectorFile((), 16, 16),
        VectorFile(("avx2",), 16, 32),
        VectorFile(("avx2", "avx512f"), FIRST_MASK + 8, 64),
    ),
    flag_names=("CF", "OF", "ZF", "SF"),
    stack_pointer=RSP,
    registers=REGISTERS,
    features=frozenset({"bmi1", "bmi2", "adx", "sse4a", "avx2", *_AVX512}),
    abi=SYSTEM_V,
    decode=decode,
    step=step,
    relocate=relocate,
    table_relocations=THROUGH_TABLE,
    reports=REPORTS,
    asking=frozenset({"cpuid"}),
)
