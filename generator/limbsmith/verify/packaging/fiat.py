"""What the header with fiat-crypto's names must define."""

from limbsmith.contract.fiat import Interface


def functions(interface: Interface) -> set[str]:
    """Those that `check_fiat` proves or tests."""
    return {f"{interface.stem}_{name}" for name in interface.entries}


def fixed_texts(interface: Interface) -> dict[str, str]:
    """The text of each type, and of the macro with which callers define functions."""
    stem = interface.stem
    texts = {
        f"{stem}_uint1": f"typedef unsigned char {stem}_uint1;",
        f"{stem}_int1": f"typedef signed char {stem}_int1;",
        f"{stem}_int128": f"__extension__ typedef __int128 {stem}_int128;",
        f"{stem}_uint128": f"__extension__ typedef unsigned __int128 {stem}_uint128;",
        f"{stem.upper()}_FUNCTION": "static __inline__ __attribute__((unused))",
        f"{stem.upper()}_FIAT_EXTENSION": "__extension__",
        f"{stem.upper()}_FIAT_INLINE": "__inline__",
    }
    for element in interface.elements:
        texts[element.name] = f"typedef uint64_t {element.name}[{element.count}];"
    if carry := interface.entries.get("carry"):  # it only calls what is proved for every factor
        head = f"{stem.upper()}_FUNCTION void {stem}_carry_scmul_##N({carry.parameters})"
        texts[f"{stem.upper()}_CARRY_SCMUL"] = f"(N) {head} {{ {stem}_carry_scmul(r, a, N); }}"
    return texts
