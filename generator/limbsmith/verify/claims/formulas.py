"""What a folder must have for its target's formulas."""

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.contract.formula import has_arrays, on_elements, operation_of
from limbsmith.contract.operation import Operation
from limbsmith.spec.formula import Formula
from limbsmith.verify.backends import row_of
from limbsmith.verify.claims.elements import element_type


def operations(manifest: Manifest, backend: BackendClaims) -> list[Operation]:
    """Each formula on the back end's limbs, and on the API's elements where those are longer."""
    formulas = manifest.target.formulas
    found = [operation_of(formula) for formula in formulas]
    return found + [x for f in formulas if (x := forwarded(manifest, backend, f)).pitch]


def forwarded(manifest: Manifest, backend: BackendClaims, formula: Formula) -> Operation:
    """The operation of the back end that the formula's function on elements calls."""
    _, size = element_type(manifest) or ("", 0)
    apart = row_of(backend).lanes == 1 and 8 * backend.words < size
    return on_elements(formula, size) if apart and has_arrays(formula) else operation_of(formula)


def parameters(manifest: Manifest, formula: Formula) -> tuple[str, ...]:
    """Those of its function on elements, as the header must have them."""
    found = []
    for const, groups in (("", formula.outputs), ("const ", formula.inputs)):
        for group in groups:
            shape = f"{group.name}[{len(group.values)}]" if group.is_array else f"*{group.name}"
            found.append(f"{const}{manifest.prefix}_fe {shape}")
    return (*found, *(f"uint64_t {bit}" for bit in formula.bits))


def over_arrays(manifest: Manifest) -> dict[str, Formula]:
    """The formulas, by the symbols of their functions on arrays, if the folder must have those."""
    formulas = manifest.target.formulas if manifest.target.asks_for("arrays") else ()
    return {f"{manifest.prefix}_{formula.name}_array": formula for formula in formulas}


def array_parameters(manifest: Manifest, formula: Formula) -> tuple[str, ...]:
    element = f"{manifest.prefix}_fe"
    return (
        *(f"{element} *{group.name}" for group in formula.outputs),
        *(f"const {element} *{group.name}" for group in formula.inputs),
        *(f"const uint64_t *{bit}" for bit in formula.bits),
        "size_t" if "n" in formula.arguments else "size_t n",
    )
