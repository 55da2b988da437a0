"""Code and constants as they lie in memory."""

from dataclasses import dataclass, field

from limbsmith.verify.kernel.verdict import NotProvedError

NOT_CONSTANT = "reads global data that is not a constant of this object"


@dataclass
class Segment:
    """Bytes that cannot change while the program runs."""

    start: int
    data: bytearray
    executable: bool
    alignment: int


@dataclass(kw_only=True)
class Sections:
    """`patches` maps the address of each relocated field to `relative`, `absolute` or `unknown`.

    `targets` has the address that such a field names, where the field cannot hold all of it.
    `imports` names the addresses made up for undefined symbols, and `table` maps each slot of the
    global offset table to the address in it.
    """

    is_library: bool = False
    segments: list[Segment] = field(default_factory=list)
    patches: dict[int, str] = field(default_factory=dict)
    targets: dict[int, int] = field(default_factory=dict)
    imports: dict[int, str] = field(default_factory=dict)
    table: dict[int, int] = field(default_factory=dict)

    def segment(self, address: int, size: int = 1) -> Segment | None:
        for segment in self.segments:
            if segment.start <= address <= segment.start + len(segment.data) - size:
                return segment
        return None

    def constant(self, address: int, size: int) -> int:
        segment = self.segment(address, size)
        if segment is None or any(a in self.patches for a in range(address - 7, address + size)):
            raise NotProvedError(NOT_CONSTANT)
        start = address - segment.start
        return int.from_bytes(segment.data[start : start + size], "little")
