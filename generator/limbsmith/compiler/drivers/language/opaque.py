"""The field API's elements, whose limbs mean what the back end in use takes them to mean."""

from limbsmith.compiler.drivers.language.field import Element, Field, Selector
from limbsmith.compiler.drivers.language.tape import ASSIGN, Module
from limbsmith.compiler.drivers.language.words import ELEMENT, Buffer, Integer


class OpaqueField(Field):
    """Offsets and lengths count elements. Only zero is the same on every back end."""

    element_type = ELEMENT

    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.size, self.item_bytes = 1, 8 * module.limbs

    def limb(self, a: Element, index: Integer) -> Integer:
        return Integer("limb", (a.offset, index), a.buffer)

    def assign(self, r: Element, a: Element) -> None:
        self.call(ASSIGN, r, a)

    def lift(self, value: Element | int) -> Element:
        if isinstance(value, Element):
            return value
        if residue := value % self.prime.p:
            string = residue.to_bytes(self.prime.byte_length, "little")
            return self.from_bytes(self.constant_bytes(string))
        return Element(self, self.declare(Buffer("constant", ELEMENT, 1, "zero")), 0, 1)

    def squared(self, a: Element, times: int) -> Element:
        result = a * a if times else self.copy(a)
        for _ in self.range(1, times):
            result *= result
        return result

    def replace_if(self, a: Element, value: Element | int, bit: Selector) -> None:
        assert isinstance(bit, Integer)
        self.select(a, a, value, bit)

    def select(
        self, r: Element, a: Element | int, b: Element | int, bit: Integer, by_words: bool = False
    ) -> None:
        """r = b if the bit is 1, and a if it is 0.

        `by_words` keeps a compiler from vectors, whose loads would wait for a kernel's stores.
        """
        a, b = self.lift(a), self.lift(b)
        take, keep = self.masks(bit)
        for i in self.range(self.module.limbs, unrolled=True):
            if by_words:
                take, keep = self.hide(take), self.hide(keep)
            self.set(self.limb(r, i), self.limb(a, i) & keep | self.limb(b, i) & take)

    def masks(self, bit: Integer) -> tuple[Integer, Integer]:
        """All ones if the bit is 1, and all ones if it is 0. A compiler makes no branch of them."""
        take, keep = self.let(0 - bit, "take"), self.let(bit - 1, "keep")
        return self.hide(take), self.hide(keep)
