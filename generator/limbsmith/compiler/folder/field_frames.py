"""How the field API hands each of its own kernels to the back end in use."""

from dataclasses import dataclass

from limbsmith.contract.operation import Operation, Port


@dataclass(frozen=True)
class Forwarder:
    """The C function `symbol`, on elements of the type `element`. Other files call one that is
    `shared`. A vector back end runs the function `composed` in the kernel's place.
    """

    operation: Operation
    symbol: str
    element: str
    composed: str
    shared: bool

    @property
    def parameters(self) -> str:
        return ", ".join(self._type(port) + port.name for port in self.operation.ports)

    @property
    def arguments(self) -> str:
        return ", ".join(port.name for port in self.operation.ports)

    @property
    def limbs(self) -> str:
        """The arguments as the kernel takes them."""
        ports = self.operation.ports
        return ", ".join(f"{p.name}->opaque" if p.content == "field" else p.name for p in ports)

    @property
    def elements(self) -> str:
        """The kernel's arguments, made elements again."""
        return ", ".join(f"({self._type(p).strip()})({p.name})" for p in self.operation.ports)

    def _type(self, port: Port) -> str:
        if port.kind == "word":
            return "uint64_t "
        item = {"field": self.element, "selector": "uint64_t"}.get(port.content, "uint8_t")
        return f"const {item} *" if port.kind == "in" else f"{item} *"
