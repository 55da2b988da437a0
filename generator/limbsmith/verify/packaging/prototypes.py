"""How a header must declare each whole function: callers go by its parameters' names and sizes."""

from limbsmith.contract import Manifest
from limbsmith.verify.claims import elements, public
from limbsmith.verify.claims.formulas import parameters

Declared = tuple[str, tuple[str, ...]]  # the return type and the parameters

# By the end of the symbol. A name in capitals is written, and any other only read. It is a string
# of bytes, unless its family says otherwise.
_FIELD_API = {
    "supported": "int",
    "from_u64": "void R n",
    **dict.fromkeys(("decode", "decode_be"), "int R s"),
    **dict.fromkeys(("reduce_bytes", "reduce_bytes_be"), "void R s n"),
    **dict.fromkeys(("encode", "encode_be"), "void S a"),
    **dict.fromkeys(("add", "sub", "mul"), "void R a b"),
    **dict.fromkeys(("sqr", "neg", "half", "invert"), "void R a"),
    **dict.fromkeys(("is_zero", "is_odd", "is_square"), "int a"),
    "invert_batch": "void R a n",
    "pow": "void R a e n",
    "select": "void R a b bit",
    "cswap": "void A B bit",
    "equal": "int a b",
    "sqrt": "int R a",
    "sqrt_ratio": "int R u v",
}


def whole_functions(manifest: Manifest) -> dict[str, Declared]:
    """Each that the folder may have, by its symbol."""
    rows = public.declarations(manifest).items()
    found = {symbol: (declared.result, declared.parameters) for symbol, declared in rows}
    for field in manifest.by_field:
        found |= {public.supported(field, backend): ("int", ()) for backend in field.backends}
        if element := elements.type_name(field):
            forms = dict.fromkeys("rabuv", f"const {element} *@")
            for name, row in _FIELD_API.items():
                number = {"n": "uint64_t @"} if name == "from_u64" else {}
                found[f"{element}_{name}"] = _read(row, forms | number)
    for formula in manifest.target.formulas:
        found[f"{manifest.prefix}_{formula.name}"] = "void", parameters(manifest, formula)
    return found


def _read(row: str, forms: dict[str, str]) -> Declared:
    """In a form, `@` stands for the name."""
    result, *names = row.split()
    forms = {"n": "size_t @", "bit": "uint64_t @"} | forms

    def spelt(name: str) -> str:
        text = forms.get(name.lower(), "const uint8_t *@").replace("@", name.lower())
        return text.removeprefix("const ") if name.isupper() else text

    return result, tuple(map(spelt, names))
