"""Code and constants as they lie in memory."""

from dataclasses import dataclass, field
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.verify.kernel.execution.instruction_set import Decoded, InstructionSet
from limbsmith.verify.kernel.theorem import Build
from limbsmith.verify.kernel.verdict import NotProvedError

NOT_CONSTANT = "reads global data that is not a constant of this object"


@dataclass
class Segment:
    """Bytes that cannot change while the program runs."""

    start: int
    data: bytearray
    executable: bool
    alignment: int


@dataclass
class Image:
    """`patches` maps the address of each relocated field to `relative`, `absolute` or `unknown`.

    `targets` has the address that such a field names, where the field cannot hold all of it.
    `imports` names the addresses made up for undefined symbols, and `table` maps each slot of the
    global offset table to the address in it. `unclear` says why a name has no one address.
    `weak` has the names whose definition the linker may replace, and `local` those that no other
    object can link to. `zeroed` is the writable data that starts as zeros.
    """

    path: Path
    instruction_set: InstructionSet
    is_library: bool = False
    segments: list[Segment] = field(default_factory=list)
    symbols: dict[str, int] = field(default_factory=dict)
    patches: dict[int, str] = field(default_factory=dict)
    targets: dict[int, int] = field(default_factory=dict)
    imports: dict[int, str] = field(default_factory=dict)
    table: dict[int, int] = field(default_factory=dict)
    unclear: dict[str, str] = field(default_factory=dict)
    weak: set[str] = field(default_factory=set)
    local: set[str] = field(default_factory=set)
    zeroed: list[range] = field(default_factory=list)
    _decoded: dict[int, Decoded] = field(default_factory=dict)

    def segment(self, address: int, size: int = 1) -> Segment | None:
        for segment in self.segments:
            if segment.start <= address <= segment.start + len(segment.data) - size:
                return segment
        return None

    def decode(self, address: int) -> Decoded:
        found = self._decoded.get(address)
        if found is None:
            found = self._decoded[address] = self.instruction_set.decode(self, address)
        return found

    def describe(self, address: int, entry: int | None) -> str:
        return f"`{self.decode(address)}` at {self.place(address, entry)}"

    def place(self, address: int, entry: int | None) -> str:
        """The distance from `entry`, or else from the symbol before the address."""
        name = ""
        if entry is None:
            named = ((at, x) for x, at in self.symbols.items() if at <= address and x[:1].isalpha())
            entry, name = max(named, default=(address, ""))
        return f"{name}{address - entry:+#x}"

    @property
    def build(self) -> Build:
        """Under the architecture's usual calling convention."""
        return Build(self.instruction_set.architecture)

    def entry(self, symbol: str) -> int:
        if symbol in self.unclear:
            raise InputError(f"{self.path}: the symbol {symbol!r} {self.unclear[symbol]}")
        if symbol not in self.symbols:
            raise InputError(f"{self.path} does not define the symbol {symbol!r}")
        segment = self.segment(self.symbols[symbol])
        if segment is None or not segment.executable:
            raise InputError(f"{self.path}: the symbol {symbol!r} is not in read-only code")
        return self.symbols[symbol]

    def constant(self, address: int, size: int) -> int:
        segment = self.segment(address, size)
        if segment is None or any(a in self.patches for a in range(address - 7, address + size)):
            raise NotProvedError(NOT_CONSTANT)
        start = address - segment.start
        return int.from_bytes(segment.data[start : start + size], "little")
