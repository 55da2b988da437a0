"""The named primes and curves of a spec file, with the packaged ones behind them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path

from limbsmith.data import data_path
from limbsmith.errors import InputError
from limbsmith.spec import entries
from limbsmith.spec.document import parse_document, read_text
from limbsmith.spec.formula import Formula
from limbsmith.spec.formula import tables as formula_tables
from limbsmith.spec.formula.calls import Entry, Library, entry_of, library_of, with_callees
from limbsmith.spec.formula.checks import Source, check_name
from limbsmith.spec.formula.constants import check_used, settled
from limbsmith.spec.names import field_title, folded, identifier
from limbsmith.spec.prime import Prime
from limbsmith.spec.prime_text import parse_prime
from limbsmith.spec.table import Table, located, number_text, plain_key
from limbsmith.spec.target import Target
from limbsmith.spec.wording import nearest, nearest_name, quoted

FILE_NAME = "curves.toml"
MAX_TABLES = 1000

_KINDS: dict[str, Callable[[str, object], Table]] = {
    "prime": entries.prime_table,
    "curve": entries.curve_table,
    "formula": formula_tables.formula_table,
}
_LIKE_A_NAME = re.compile(r"\s*(?![pq]\s*:?=|p_?[{(]?\d|[0-9a-f\s]{16,}$)[^\W\d]", re.IGNORECASE)
# Names that are in common use for two things, unless a spec file says which.
_AMBIGUOUS = {"goldilocks": "ed448, over 2^448 - 2^224 - 1, or goldilocks64, 2^64 - 2^32 + 1"}


def _sections(source: str, text: str) -> dict[str, dict[str, Table]]:
    """The file's tables by kind and name, with every name and key checked."""
    with located(source):
        document = parse_document(text)
    sections: dict[str, dict[str, Table]] = {kind: {} for kind in _KINDS}
    seen: set[tuple[str, str]] = set()
    for written, tables in document.items():
        kind = plain_key(written)
        if kind not in _KINDS and isinstance(tables, dict):
            close = nearest(written, _KINDS)
            hint = f"did you mean [{close}.NAME]?" if close else "use [curve.NAME] or [prime.NAME]"
            raise InputError(f"{source}: unknown table {quoted(written)}; {hint}")
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            raise InputError(
                f"{source}: {quoted(written)} is not in a named table; "
                "put its keys under a line such as [curve.my_curve] or [prime.my_prime]"
            )
        if len(sections[kind]) + len(tables) > MAX_TABLES:
            raise InputError(f"{source}: more {kind}s than the limit of {MAX_TABLES}; split it")
        for name, data in tables.items():
            if kind == "formula":
                check_name(name, f"{source}: the formula's name", Source(text))
            else:
                identifier(name, f"{source}: the {kind} name")
            where = f"{source}: [{kind}.{name}]"
            if (kind, name.lower()) in seen:
                raise InputError(f"{where}: this name is taken, but for letter case; rename one")
            seen.add((kind, name.lower()))
            sections[kind][name] = _KINDS[kind](where, data)
    return sections


class Catalog:
    """One spec file. Names and keys are checked at once, a table's numbers when it is used."""

    def __init__(
        self, source: str, text: str, fallback: "Catalog | None" = None, *, lenient: bool = False
    ) -> None:
        self.source = source
        self._fallback = fallback
        self._lenient = lenient
        sections = _sections(source, text)
        self._primes, self._curves = sections["prime"], sections["curve"]
        self._formulas, self._text = sections["formula"], text
        self._entries: dict[str, Entry] = {}

    def curves(self) -> list[Target]:
        """The curves of this file, in its order. Every table in the file is checked."""
        self.primes()
        return [self._curve(name) for name in self._curves]

    def primes(self) -> list[Target]:
        """The [prime.*] tables of this file, each as a field alone."""
        return [self._field(name) for name in self._primes]

    def fields(self) -> list[Target]:
        """Those of `primes` that stand for themselves, as no curve of this file is over them."""
        used = {self._prime_of(table).p for table in self._curves.values()}
        return [field for field in self.primes() if field.prime.p not in used]

    def formula(self, name: str, where: str = "") -> Formula:
        """The formula of this file or the packaged one with that name, its constants unsettled."""
        for own, entry in self._library.items():
            if own.lower() == name.strip().lower():
                return with_callees([entry()], self._library)[-1]
        close = nearest_name(name, self.formula_names())
        hint = f"did you mean {close}?" if close else "`limbsmith list` shows the names"
        raise InputError(f"{where}no formula is named {quoted(name)}; {hint}")

    def with_callees(self, formulas: Sequence[Formula]) -> list[Formula]:
        """These and all that they call, each after its callees. A call looks among these first."""
        return with_callees([*map(entry_of, formulas)], {**self._library, **library_of(formulas)})

    @cached_property
    def _library(self) -> Library:
        """This file's formulas, then the packaged ones whose names it leaves free."""
        found: dict[str, tuple[str, Callable[[], Entry]]] = {}
        for catalog in (self, _packaged_formulas()):
            for name in catalog._formulas:
                found.setdefault(name.lower(), (name, partial(catalog._entry, name)))
        return dict(found.values())

    def _entry(self, name: str) -> Entry:
        if name not in self._entries:
            table, source = self._formulas[name], Source(self._text)
            formula = formula_tables.read_formula(name, table, source)
            self._entries[name] = Entry(formula, table.where, source)
        return self._entries[name]

    def formula_names(self) -> list[str]:
        """Those of this file, then the packaged ones."""
        return list(self._formulas | _packaged_formulas()._formulas)

    def unlisted_formulas(self) -> list[str]:
        """Those of this file that none of its primes and curves has, even as a callee."""
        tables = (*self._primes.values(), *self._curves.values())
        listed = {name.strip().lower() for t in tables for name in t.texts("formulas", "fp2_mul")}
        with suppress(InputError):  # a fault in another table is no concern of this run's
            listed |= {f.name.lower() for f in self.with_callees([*map(self.formula, listed)])}
        return [name for name in self._formulas if name.lower() not in listed]

    def with_formulas(self, target: Target, more: Sequence[Formula]) -> Target:
        """`target` with these too, unless it has their names. Its table may give constants."""
        had = {formula.name for formula in target.formulas}
        table = self._curves.get(target.name) or self._primes.get(target.name)
        own = formula_tables.read_constants(table) if table else {}
        every = self.with_callees([*target.formulas, *(f for f in more if f.name not in had)])
        added = settled([f for f in every if f.name not in had], target.prime.p, own)
        return replace(target, formulas=target.formulas + added)

    def aliases(self, name: str) -> list[str]:
        """The `aliases` of the curve or prime that has this name in this file."""
        table = self._curves.get(name) or self._primes.get(name)
        return table.texts("aliases", "X25519") if table else []

    def packaged(self) -> "Catalog":
        """The catalog that ships with limbsmith, which may be this one."""
        return self._fallback or self

    def resolve(self, text: str) -> Target:
        """The target with this name, alias or title, or the field of this prime."""
        if target := self._named(text.strip()) or self._field_called(text):
            return target
        if packaged := self._fallback:
            target = packaged._named(text.strip()) or packaged._field_called(text)
            if target:  # an alias leads to a name, and this file's table of that name wins
                return self._table_named(target.name) or target
        prime = self._prime_written(text)
        return Target(prime.name, field_title(prime), prime)

    def with_layouts(self, prime: Prime) -> Prime:
        """`prime` with the layouts and form of the first [prime.*] table that has its value."""
        for catalog in self._chain():
            if prime.p in catalog._by_value:
                listed = catalog._by_value[prime.p]
                return replace(listed, form=prime.form or listed.form)
        return replace(prime, limbs=())

    @cached_property
    def _by_value(self) -> dict[int, Prime]:
        return {field.prime.p: field.prime for field in reversed(self.primes())}

    def _chain(self) -> Iterator["Catalog"]:
        yield self
        if self._fallback:
            yield self._fallback

    def _prime_named(self, text: str) -> str | None:
        return next((name for name in self._primes if name.lower() == text.lower()), None)

    def _table_named(self, text: str) -> Target | None:
        for name in self._curves:
            if name.lower() == text.lower():
                return self._curve(name)
        prime_name = self._prime_named(text)
        return self._field(prime_name) if prime_name else None

    def _named(self, text: str) -> Target | None:
        if target := self._table_named(text):
            return target
        if not _LIKE_A_NAME.match(text.lstrip("$")):
            return None  # a title must not capture a prime
        called = self._called(text, self._curves)
        return self._curve(called) if called else None

    def _field_called(self, text: str) -> Target | None:
        with suppress(InputError):
            parse_prime(text)
            return None  # an alias must not capture a prime
        name = self._called(text, self._primes)
        return self._field(name) if name else None

    def _called(self, text: str, tables: dict[str, Table]) -> str | None:
        """The table that answers to `text`, whatever its case, spaces, brackets and hyphens."""
        wanted = folded(text)
        matches = [
            name
            for name, table in tables.items()
            if wanted in map(folded, (name, *entries.aliases(table)))
        ]
        if len(matches) > 1:
            raise InputError(
                f"{self.source}: {quoted(text)} may be {matches[0]} or {matches[1]}; "
                "use one of those names"
            )
        return matches[0] if matches else None

    def _prime_written(self, text: str, *, curves_too: bool = True) -> Prime:
        """A prime in any notation; for anything like a name, an error with the nearest one."""
        if not _LIKE_A_NAME.match(text):
            return self.with_layouts(parse_prime(text))
        if meanings := _AMBIGUOUS.get(folded(text)):
            raise InputError(f"{quoted(text)} may be {meanings}; write the one you mean")
        names = [
            spelling
            for catalog in self._chain()
            for name, table in catalog._primes.items()
            for spelling in (name, *filter(str.isprintable, entries.aliases(table)))
        ]
        if curves_too:
            for catalog in self._chain():
                for name, table in catalog._curves.items():
                    names += [*filter(str.isalnum, entries.aliases(table)), name]
        close = nearest_name(text, names)
        hint = "`limbsmith list` shows the names, and a prime is written like 2^255-19"
        if self._fallback:
            hint = f"{self.source} has no such table, {hint}"
        raise InputError(
            f"no {'curve or ' * curves_too}prime is named {quoted(text)}; "
            + (f"did you mean {close}?" if close else hint)
        )

    def _field(self, name: str) -> Target:
        table = self._primes[name]
        entries.aliases(table)
        return self._completed(
            entries.read_target(name, table, entries.read_prime(table), None), table
        )

    def _completed(self, target: Target, table: Table) -> Target:
        """With the formulas that its table lists."""
        names, own = table.texts("formulas", "fp2_mul"), formula_tables.read_constants(table)
        formulas = self.with_callees(
            [self.formula(name, f"{table.where} formulas: ") for name in dict.fromkeys(names)]
        )
        with located(table.where):
            check_used(formulas, own)
            return replace(target, formulas=settled(formulas, target.prime.p, own))

    def _prime_of(self, table: Table) -> Prime:
        table.require("prime", '"2^255 - 19"')
        with table.at("prime"):
            text = number_text(table.values["prime"])
        for catalog in self._chain():
            if name := catalog._prime_named(text.strip()):
                return catalog._field(name).prime
            if field := catalog._field_called(text):
                own = self._prime_named(field.name)
                return (self._field(own) if own else field).prime
        with table.at("prime"):
            return self._prime_written(text, curves_too=False)

    def _curve(self, name: str) -> Target:
        table = self._curves[name]
        prime = self._prime_of(table)
        entries.aliases(table)
        curve = entries.read_curve(table, prime.p, self._lenient)
        return self._completed(entries.read_target(name, table, prime, curve), table)


@cache
def _packaged_formulas() -> Catalog:
    name = formula_tables.FILE_NAME
    return Catalog(f"packaged {name}", read_text(data_path(name)))


@cache
def packaged_catalog(*, lenient: bool = False) -> Catalog:
    """The curves and primes that ship with limbsmith."""
    return Catalog(f"packaged {FILE_NAME}", read_text(data_path(FILE_NAME)), lenient=lenient)


def parse_catalog(text: str, source: str = "spec", *, lenient: bool = False) -> Catalog:
    """The catalog in the text of a spec file; `source` names it in errors."""
    return Catalog(source, text, packaged_catalog(), lenient=lenient)


def load_catalog(spec: Path | None = None, *, lenient: bool = False) -> Catalog:
    """Reads `spec`, else curves.toml in the current folder, else the packaged file.

    `lenient` is for studying a curve instead of generating it: the cofactor, order, base point
    and completeness are taken as written.
    """
    if spec is None and not Path(FILE_NAME).exists():
        return packaged_catalog(lenient=lenient)
    path = Path(spec or FILE_NAME)
    source = str(path) if str(path).isprintable() else quoted(str(path))
    with located(source):
        text = read_text(path)
    return parse_catalog(text, source, lenient=lenient)
