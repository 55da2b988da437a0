"""How a header must declare each whole function: callers go by its parameters' names and sizes."""

from limbsmith.contract import Manifest
from limbsmith.verify.claims import duties
from limbsmith.verify.claims.formulas import parameters
from limbsmith.verify.testing import field_api

Declared = tuple[str, tuple[str, ...]]  # the return type and the parameters

# By the end of the symbol. A name in capitals is written, and any other only read. It is a string
# of bytes, unless its family says otherwise.
_SHARED = {
    "supported": "int",
    "sqrt": "int R a",
    "scalarmult_base": "int OUT scalar",
    "scalarmult_base_batch": "int OUT scalars n",
    "scalarmult_base4": "int OUT scalars",
    "scalarmult_base8": "int OUT scalars",
}
_LADDER = {
    "scalarmult": "int OUT scalar u",
    "scalarmult_batch": "int OUT scalars us n",
    "scalarmult4": "int OUT scalars us",
    "scalarmult8": "int OUT scalars us",
    "scalarmult_point": "int OUT scalar point",
}
_EDWARDS = {
    "scalarmult": "int OUT scalar point",
    "point_add": "int OUT first second",
    "point_negate": "int OUT point",
    "point_decode": "int X Y point",
    "point_encode": "int OUT x y",
    "extended_decode": "int P point",
    "extended_encode": "void OUT p",
    "extended_negate": "void P",
    "extended_scalarmult": "void R scalar p",
    "extended_scalarmult_base": "void R scalar",
    "group_check": "int element",
    "group_add": "int OUT a b",
    "group_sub": "int OUT a b",
    "group_scalarmult": "int OUT scalar element",
    "group_scalarmult_base": "int OUT scalar",
    "group_from_uniform": "void OUT s",
    "keypair": "void PUBLIC_KEY SECRET_KEY seed hash",
    "sign": "void SIGNATURE secret_key message n hash",
    "signer_init": "void S seed hash",
    "signer_sign": "void SIGNATURE s message n hash",
    "verify": "int signature public_key message n hash",
}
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
_COORDINATES = 4


def whole_functions(manifest: Manifest) -> dict[str, Declared]:
    """Each that the folder may have, by its symbol."""
    found: dict[str, Declared] = {}
    for field in manifest.by_field:
        family = _SHARED | (_EDWARDS if field.target.edwards_curve else _LADDER)
        stems = {duties.stem(field, b): len(b.reduced.limbs) for b in field.backends}
        for stem, limbs in (stems | {field.prefix: 0}).items():
            for name, row in family.items():
                words = limbs if name == "sqrt" else limbs * _COORDINATES
                arrays = "ra" if name == "sqrt" else "rp" * name.startswith("extended")
                forms = dict.fromkeys(arrays, f"const uint64_t @[{words}]")
                if name.startswith("signer"):
                    forms["s"] = f"const {field.prefix}_signer *@"
                found[f"{stem}_{name}"] = _read(row, forms | {"hash": f"{field.prefix}_hash *@"})
        if element := field_api.type_name(field):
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
