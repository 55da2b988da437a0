"""C that calls the header's functions, with the types that they must have."""

from pathlib import Path

from limbsmith.contract.fiat import FiatFunction, Interface, header_name

NEVER = "limbsmith_never"  # to stand in for a back end's `supported`

_PROGRAM = """
#include <stdio.h>

static FILE *cases;
static uint64_t next(void)
{
    unsigned long long x;
    return fscanf(cases, "%llx", &x) == 1 ? x : 0;
}
#define READ(x) for (size_t i = 0; i < sizeof x / sizeof *x; i++) x[i] = next()
#define SHOW(x) for (size_t i = 0; i < sizeof x / sizeof *x; i++) printf("%llx ", 0ull + x[i])

int main(int count, char **words)
{
    cases = fopen(words[count - 1], "r");
    for (uint64_t which; (which = next()); puts("")) {
        uint64_t in_place = next();
@CASES
    }
    return 0;
}
"""


def symbol(entry: FiatFunction) -> str:
    return f"limbsmith_door_{entry.name}"


def for_proof(interface: Interface, work: Path) -> Path:
    """A global function around each one that has a meaning, with all of it inlined."""
    lines = _typed(interface)
    for entry in interface.entries.values():
        if entry.meaning:
            call = f"{interface.stem}_{entry.name}({', '.join(entry.outputs | entry.inputs)});"
            head = f"__attribute__((flatten)) void {symbol(entry)}({entry.parameters})"
            lines.append(f"{head} {{ {call} }}")
    return _saved(work / "fiat_doors.c", lines)


def program(interface: Interface, work: Path) -> Path:
    """Reads a function's number from 1, whether to call it in place, and its inputs' limbs."""
    cases = [
        f"        if (which == {number}) {{ {_case(interface, entry)} }}"
        for number, entry in enumerate(interface.entries.values(), 1)
    ]
    text = _PROGRAM.replace("@CASES", "\n".join(cases))
    return _saved(
        work / "fiat_program.c", [*_typed(interface), f"int {NEVER}(void) {{ return 0; }}", text]
    )


def _typed(interface: Interface) -> list[str]:
    def same(actual: str, wanted: str, name: str) -> str:
        return f'_Static_assert(__builtin_types_compatible_p({actual}, {wanted}), "{name}");'

    lines = [f'#include "{header_name(interface.prefix)}"']
    for entry in interface.entries.values():
        name = f"{interface.stem}_{entry.name}"
        lines.append(same(f"__typeof__({name})", f"void({entry.parameters})", name))
    return lines


def _case(interface: Interface, entry: FiatFunction) -> str:
    both, spare = entry.outputs | entry.inputs, dict(entry.inputs)
    steps = [f"{it.scalar} {name}[{it.count}] = {{0}};" for name, it in both.items()]
    steps += [f"READ({name});" for name in entry.inputs]
    shared = {}
    for name, it in entry.outputs.items():
        fitting = (k for k, x in spare.items() if (x.scalar, x.count) == (it.scalar, it.count))
        shared[name] = next(fitting, name)
        spare.pop(shared[name], None)
    inputs = [name if it.array else f"*{name}" for name, it in entry.inputs.items()]

    def call(outputs: list[str]) -> str:
        shown = " ".join(f"SHOW({name});" for name in outputs)
        return f"{{ {interface.stem}_{entry.name}({', '.join(outputs + inputs)}); {shown} }}"

    choice = f"if (in_place) {call(list(shared.values()))} else {call(list(shared))}"
    return " ".join([*steps, choice])


def _saved(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
