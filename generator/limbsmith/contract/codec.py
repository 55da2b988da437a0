"""Writes and reads `manifest.json`, following the fields of the contract's dataclasses.

Integers of more than 32 bits are hexadecimal strings. A field that holds its default is left out.
Each distinct bound is stored once under `bounds`, and named elsewhere by its index there.
"""

import json
import re
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from limbsmith.contract.bound import Bound
from limbsmith.contract.manifest import FILE_NAME, FORMAT, Manifest
from limbsmith.errors import InputError

_FORM = "form"  # the key that tells the dataclasses of a union apart
_HEX = re.compile(r"-?0x[0-9a-f]{1,4096}")
_MAX_WEIGHT = 1 << 14

ADVICE = "restore it, or generate the folder again"


def dumps(manifest: Manifest) -> str:
    """The text of the file: the same for equal manifests."""
    table: dict[Bound, int] = {}
    body = _encode_fields(manifest, table)
    bounds = [_encode_fields(bound, table) for bound in table]
    return _layout({"format": manifest.format, **body, "bounds": bounds}, "") + "\n"


def loads(text: str | bytes, where: str = FILE_NAME) -> Manifest:
    """The manifest in `text`. Raises `InputError`, naming `where`, if it is damaged or too new."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not valid JSON ({error}); {ADVICE}") from None
    version = data.pop("format", None) if isinstance(data, dict) else None
    if type(version) is not int:
        raise InputError(f"{where} has no format number, so limbsmith did not write it")
    if not 1 <= version <= FORMAT:
        advice = "upgrade limbsmith" if version > FORMAT else ADVICE
        raise InputError(f"{where} has format {version}, but this reads 1 to {FORMAT}; {advice}")
    try:
        rows = _expect(data.pop("bounds", []), list, "bounds")
        table = [_decode_bound(row, f"bounds[{i}]") for i, row in enumerate(rows)]
        manifest: Manifest = _decode_fields(Manifest, data, table, "")
        return replace(manifest, format=version)
    except (_Damaged, RecursionError) as error:
        raise InputError(f"{where}: {error}; {ADVICE}") from None


class _Damaged(Exception):
    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path.lstrip('.') or 'the top level'} {problem}")


@cache
def _typed_fields(cls: Any) -> tuple[tuple[Field[Any], Any], ...]:
    hints = get_type_hints(cls)
    return tuple((field, hints[field.name]) for field in fields(cls))


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _options(hint: Any) -> list[Any]:
    """The members of a union, None aside."""
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return [member for member in members if member is not NoneType]


def _item_hints(hint: Any, count: int) -> list[Any]:
    items = get_args(hint)
    return [items[0]] * count if items[-1] is Ellipsis else list(items)


def _encode_fields(value: Any, table: dict[Bound, int]) -> dict[str, Any]:
    return {
        field.name: _encode(getattr(value, field.name), hint, table)
        for field, hint in _typed_fields(value.__class__)
        if getattr(value, field.name) != _default(field)
    }


def _encode(value: Any, hint: Any, table: dict[Bound, int]) -> Any:
    if isinstance(value, Bound):
        return table.setdefault(value, len(table))
    if is_dataclass(value):
        tag = {_FORM: type(value).__name__.lower()} if len(_options(hint)) > 1 else {}
        return tag | _encode_fields(value, table)
    if isinstance(value, tuple | list):
        hints = _item_hints(_options(hint)[0], len(value))
        return [_encode(item, h, table) for item, h in zip(value, hints, strict=True)]
    if isinstance(value, dict):
        inner = get_args(_options(hint)[0])[1]
        return {key: _encode(value[key], inner, table) for key in sorted(value)}
    return hex(value) if isinstance(value, int) and value.bit_length() > 32 else value


def _holds_object(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(item, dict) or _holds_object(item) for item in items)


def _layout(value: Any, indent: str) -> str:
    """JSON with each contract, and each other innermost record, on one line."""
    record = isinstance(value, dict)
    spread = _holds_object(value) or (record and len(indent) == 1)
    if not spread or (record and "symbol" in value):
        return json.dumps(value, separators=(",", ":"))
    inner = indent + " "
    if isinstance(value, dict):
        ends, rows = "{}", [f"{json.dumps(k)}: {_layout(v, inner)}" for k, v in value.items()]
    else:
        ends, rows = "[]", [_layout(item, inner) for item in value]
    return ends[0] + ",".join(f"\n{inner}{row}" for row in rows) + f"\n{indent}{ends[1]}"


def _expect(data: Any, kind: type, path: str) -> Any:
    if type(data) is not kind:
        names = {dict: "an object", list: "a list", str: "a string", bool: "true or false"}
        raise _Damaged(path, f"should be {names.get(kind, 'a number')}")
    return data


def _decode_bound(data: Any, path: str) -> Bound:
    bound: Bound = _decode_fields(Bound, data, [], path)
    if not bound.limbs or len(bound.limbs) != len(bound.weights):
        raise _Damaged(path, "should have one weight for each limb")
    if min(*bound.limbs, *bound.weights, bound.value) < 0 or max(bound.weights) > _MAX_WEIGHT:
        raise _Damaged(path, "has a number out of range")
    return bound


def _decode_fields(cls: Any, data: Any, table: list[Bound], path: str) -> Any:
    rest = dict(_expect(data, dict, path))
    values = {}
    for field, hint in _typed_fields(cls):
        if field.name in rest:
            values[field.name] = _decode(rest.pop(field.name), hint, table, f"{path}.{field.name}")
        elif _default(field) is MISSING:
            raise _Damaged(path, f"lacks the key {field.name!r}")
    if rest:
        raise _Damaged(path, f"has the key {min(rest)!r}, unknown to this version of limbsmith")
    return cls(**values)


def _decode(data: Any, hint: Any, table: list[Bound], path: str) -> Any:
    if data is None and NoneType in get_args(hint):
        return None
    hint, *others = options = _options(hint)
    if others:
        forms = {option.__name__.lower(): option for option in options}
        data = dict(_expect(data, dict, path))
        hint = forms.get(_expect(data.pop(_FORM, None), str, f"{path}.{_FORM}"))
        if hint is None:
            raise _Damaged(f"{path}.{_FORM}", f"should be one of {', '.join(forms)}")
    if hint is Bound:
        if not 0 <= _expect(data, int, path) < len(table):
            raise _Damaged(path, "names a bound that is not in the table")
        return table[data]
    if is_dataclass(hint):
        return _decode_fields(hint, data, table, path)
    origin = get_origin(hint)
    if origin is tuple:
        hints = _item_hints(hint, len(_expect(data, list, path)))
        if len(hints) != len(data):
            raise _Damaged(path, f"should have {len(hints)} items")
        return tuple(_decode(data[i], h, table, f"{path}[{i}]") for i, h in enumerate(hints))
    if origin is dict:
        items = _expect(data, dict, path).items()
        return {key: _decode(x, get_args(hint)[1], table, f"{path}[{key!r}]") for key, x in items}
    if origin is Literal:
        if data not in get_args(hint):
            raise _Damaged(path, f"should be one of {', '.join(map(str, get_args(hint)))}")
        return data
    if hint is int and isinstance(data, str) and _HEX.fullmatch(data):
        return int(data, 16)
    return _expect(data, hint, path)
