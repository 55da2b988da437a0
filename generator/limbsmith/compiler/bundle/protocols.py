"""The header and the dispatch of full points, the prime-order group and signatures."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from limbsmith.compiler.bundle.dispatch import Dispatch
from limbsmith.compiler.bundle.part import Request
from limbsmith.compiler.bundle.render import render
from limbsmith.contract import Function
from limbsmith.contract.protocols import GROUP, SIGN, WINDOWS, Protocol, ProtocolFunction
from limbsmith.model.eddsa import scheme_of
from limbsmith.model.prime_order import quotient_of
from limbsmith.model.protocols import protocols_of


@dataclass(frozen=True)
class Protocols:
    request: Request
    dispatch: Dispatch

    @cached_property
    def rows(self) -> list[Protocol]:
        return protocols_of(self.request.target) if self.dispatch.singles else []

    @property
    def variables(self) -> dict[str, Any]:
        target = self.request.target
        return {
            "protocols": self.rows,
            "prototype": self._prototype,
            "quotient": GROUP in self.rows and quotient_of(target),
            "scheme": SIGN in self.rows and scheme_of(target),
        }

    def functions(self) -> list[Function]:
        claim = "calls a back end that the CPU supports"
        names = (entry.name for row in self.rows for entry in row.entries)
        return [Function(f"{self.request.prefix}_{name}", "tested", claim) for name in names]

    def files(self, variables: dict[str, Any]) -> dict[str, str]:
        prefix, found = self.request.prefix, {}
        for row in self.rows:
            found[f"{row.name}.c"] = render("protocols/dispatch.c.j2", **variables, protocol=row)
        if self.rows:
            found["protocols.h"] = render("protocols/protocols.h.j2", **variables)
        if scheme := variables["scheme"]:
            order = [scheme.scalars.p >> at & 0xFFFFFFFF for at in range(0, scheme.scalars.m, 32)]
            found["sign_scalars.c"] = render(
                "protocols/scalars.c.j2", **variables, windows=WINDOWS, order=order
            )
        return {f"{prefix}_{name}": text for name, text in found.items()}

    def _prototype(self, entry: ProtocolFunction) -> str:
        prefix = self.request.prefix
        kinds = {"n": "size_t ", "hash": f"{prefix}_hash *"}
        signer = f"{prefix}_signer *" if entry.name.startswith("signer") else "uint8_t *"
        kinds["s"] = f"const {signer}"
        parameters = [(signer if x == "s" else "uint8_t *") + x for x, _ in entry.outputs]
        parameters += [kinds.get(name, "const uint8_t *") + name for name in entry.inputs]
        return f"{'int' if entry.fails else 'void'} {prefix}_{entry.name}({', '.join(parameters)})"
