"""Names a value by all that it is made of, so that other processes and later runs know it."""

import dataclasses
import hashlib
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from typing import Any

_PLAIN = (int, float, str, bytes, range, type(None), type(...), type, BuiltinFunctionType)
_REMEMBERED = 20_000
# Statements share large frozen records. Each is kept alive, so its id stays its own.
_records: dict[int, tuple[object, bytes]] = {}


def digest(value: object) -> bytes:
    """Equal only for equal data, and for functions with the same code that hold equal data."""
    if id(value) in _records:
        return _records[id(value)][1]
    found = hashlib.sha256(_text(value).encode()).digest()
    if dataclasses.is_dataclass(value) and type(value).__dataclass_params__.frozen:  # type: ignore[union-attr]
        if len(_records) > _REMEMBERED:
            _records.clear()
        _records[id(value)] = value, found
    return found


def _text(value: object) -> str:
    if isinstance(value, _PLAIN):
        return repr(value)
    parts = (repr(x) if isinstance(x, _PLAIN) else digest(x).hex() for x in _parts(value))
    return f"{type(value).__qualname__}({', '.join(parts)})"


def _parts(value: Any) -> list[object]:
    match value:
        case tuple() | list():
            return list(value)
        case dict():
            return list(value.items())
        case set() | frozenset():
            return [*sorted(map(digest, value))]
        case partial():
            return [value.func, value.args, value.keywords]
        case MethodType():
            return [value.__func__, value.__self__]
        case FunctionType():
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            defaults = value.__defaults__, value.__kwdefaults__
            return [value.__module__, value.__code__, held, defaults]
        case CodeType():
            return [value.co_qualname, value.co_code, value.co_names, value.co_consts]
    # Anything but a record raises TypeError here, as its content is not known.
    return [getattr(value, field.name) for field in dataclasses.fields(value)]
