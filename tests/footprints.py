"""Counts the flash, the stack and the instructions of a folder on a small core."""

import re
import struct
import subprocess
from dataclasses import dataclass

import needs
from folders import ROOT
from limbsmith import toolchain

PROGRAM = ROOT / "tests/platforms/programs/footprint.c"
M4 = "cortex-m4"
FLAGS = ("-ffreestanding", "-fno-PIC", "-ffunction-sections", "-fdata-sections", "-Wall", "-Werror")


@dataclass(frozen=True)
class Call:
    """`stack` is all that the call touched, as it left it. `stated` is what the header allows."""

    stack: bytes
    stated: int


def command(compiler, core):
    if core.startswith("rv32"):
        target, options = "riscv64-unknown-elf", f"-march={core} -mabi=ilp32 -mno-relax"
    else:
        target, options = "arm-none-eabi", f"-mcpu={core} -mthumb -mfloat-abi=soft"
    program = needs.tool(f"{target}-gcc" if compiler == "gcc" else compiler)
    return f"{program} {options}" + ("" if compiler == "gcc" else f" --target={target}")


def emulator(core):
    """qemu-user 7 cannot start a Cortex-M, but its usual ARM core runs the same Thumb code."""
    return needs.tool("qemu-riscv32" if core.startswith("rv32") else "qemu-arm")


def _link(core, objects, out, *options):
    linker = [*command("gcc", core).split(), "-nostdlib", "-Wl,--gc-sections", *options]
    toolchain.run([*linker, *objects, "-lgcc", "-o", out])
    return out


def flash(folder, functions, work):
    """The code and constants that these functions need. Only memcpy and memset are left out."""
    objects = folder.objects("*.c", command("gcc", M4), ["-Os", *FLAGS])
    options = [f"-Wl,--require-defined=t_{name}" for name in functions]
    options += [f"-Wl,--defsym={name}=0" for name in ("_start", "memcpy", "memset")]
    library = _link(M4, objects, work / "library", *options)
    text, data = toolchain.run([needs.tool("arm-none-eabi-size"), library]).split()[6:8]
    return int(text) + int(data)


def program(folder, work, compiler="gcc", core=M4, options=("-Os",), wiping=True):
    """Unless it is `wiping`, a call touches only the stack that it needs."""
    cross, flags, main = command(compiler, core), [*options, *FLAGS], work / "main.o"
    objects = folder.objects("*.c", cross, flags)
    flags += ["-Wno-unused", "-iquote", str(folder.path)]
    toolchain.compile_object(PROGRAM, main, flags, toolchain.compiler(cross))
    unwanted = () if wiping else ("t_wipe_below", "t_probe_stack")
    no_wipe = [f"-Wl,--wrap={name},--defsym=__wrap_{name}=idle" for name in unwanted]
    return _link(core, [main, *objects], work / "program", *no_wipe)


def calls(program, secret, core=M4, options=()):
    """By the name of each function that the program calls."""
    line = [emulator(core), *options, program]
    left = subprocess.run(line, input=secret, capture_output=True, check=True).stdout
    found = {}
    while left:
        name, depth, stated = struct.unpack_from("<24sII", left)
        found[name.rstrip(b"\0").decode()] = Call(left[32 : 32 + depth], stated)
        left = left[32 + depth :]
    return found


def instructions(program, secret):
    """The same for the instructions between two marks, from qemu's log of the blocks it runs."""
    log, lengths, counts = program.with_suffix(".log"), {}, [0]
    names = calls(program, secret, options=("-d", "in_asm,exec,nochain", "-D", log))
    translated, executed = r"^IN:.*\n((?:0x.*\n)+)", r"^Trace .*?/(\w+)/.*\] (.*)"
    for block, address, function in re.findall(f"{translated}|{executed}", log.read_text(), re.M):
        if block:
            lengths[int(block.split(":")[0], 16)] = block.count("\n")
        elif function == "mark":
            counts.append(0)
        else:
            counts[-1] += lengths[int(address, 16)]
    log.unlink()
    return dict(zip(names, counts[1::2], strict=True))
