"""C that calls the header's functions, with the types that they must have."""

from pathlib import Path

from limbsmith.contract.fiat import FiatFunction, Interface, header_name


def symbol(entry: FiatFunction) -> str:
    return f"limbsmith_wrapper_{entry.name}"


def for_proof(interface: Interface, work: Path) -> Path:
    """A global function around each one that has a meaning, with all of it inlined."""
    lines = type_checks(interface)
    for entry in interface.entries.values():
        if entry.meaning:
            call = f"{interface.stem}_{entry.name}({', '.join(entry.outputs | entry.inputs)});"
            head = f"__attribute__((flatten)) void {symbol(entry)}({entry.parameters})"
            lines.append(f"{head} {{ {call} }}")
    return saved(work / "fiat_wrappers.c", lines)


def type_checks(interface: Interface) -> list[str]:
    def same(actual: str, wanted: str, name: str) -> str:
        return f'_Static_assert(__builtin_types_compatible_p({actual}, {wanted}), "{name}");'

    lines = [f'#include "{header_name(interface.prefix)}"']
    for entry in interface.entries.values():
        name = f"{interface.stem}_{entry.name}"
        lines.append(same(f"__typeof__({name})", f"void({entry.parameters})", name))
    return lines


def saved(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
