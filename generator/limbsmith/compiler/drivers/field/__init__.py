"""The field API, on opaque elements. It is the same for every back end, and for the scalars."""

from limbsmith.compiler.drivers.field import (
    inverses,
    powers,
    questions,
    selection,
    squares,
    strings,
)

# By the end of its name, the drivers of each source file. A static link takes only those it needs.
UNITS = {
    "": (selection.copy, selection.clear, selection.select, selection.cswap),
    "common": (
        *(questions.is_zero, questions.equal, questions.is_odd),
        *(strings.decode, strings.decode_be, strings.encode_be),
        *(strings.reduce_bytes, strings.reduce_bytes_be, strings.from_u64),
        powers.power,
    ),
    "invert": (inverses.invert, inverses.invert_batch),
    "sqrt": (squares.sqrt_ratio, squares.sqrt, squares.is_square),
}
