"""What this machine is and can do."""

import os
import platform
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from limbsmith.errors import ToolError
from limbsmith.toolchain.process import run

NO_X86_DECODER = (
    "the x86 decoder is not installed; run `pip install iced-x86`, which on ARM needs Rust"
)


def has_x86_decoder() -> bool:
    """Whether x86-64 code can be proved. On ARM the decoder is optional: it has no wheel."""
    return find_spec("iced_x86") is not None


def architecture() -> str:
    """x86_64, aarch64, or whatever else the system calls this CPU."""
    machine = platform.machine().lower()
    aliases = {"amd64": "x86_64", "arm64": "aarch64", "i686": "i386", "armv7l": "arm"}
    return aliases.get(machine, machine)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def cpu_features() -> frozenset[str]:
    """`x86-64` and the lower-case CPUID names (bmi2, adx, avx2); elsewhere, the architecture."""
    if architecture() != "x86_64":
        return frozenset([architecture()])
    flags = _cpuinfo("flags") or _sysctl("machdep.cpu.features", "machdep.cpu.leaf7_features")
    return frozenset(["x86-64", *flags.lower().split()])


@cache
def cpu_name() -> str:
    """The model name, such as `AMD EPYC 7763`."""
    name = _cpuinfo("model name") or _sysctl("machdep.cpu.brand_string") or architecture()
    return " ".join(name.split())


def _cpuinfo(key: str) -> str:
    try:
        lines = Path("/proc/cpuinfo").read_text(errors="replace").splitlines()
    except OSError:
        return ""
    rows = (line.partition(":") for line in lines)
    return next((value for name, _, value in rows if name.strip() == key), "")


def _sysctl(*keys: str) -> str:
    try:
        return run(["sysctl", "-n", *keys], timeout=10)
    except ToolError:
        return ""
