"""Seeded formulas as a spec file has them, with the same lines for Python to run."""

from dataclasses import dataclass
from random import Random

from limbsmith.spec.catalog import parse_catalog


@dataclass(frozen=True)
class Sample:
    name: str
    inputs: dict[str, list[str]]
    outputs: dict[str, list[str]]
    bits: list[str]
    constants: dict[str, int]
    lines: list[str]

    @property
    def table(self):
        def groups(side):
            return ", ".join(f"{name} = {values}" for name, values in side.items())

        constants = ", ".join(f'{name} = "{value}"' for name, value in self.constants.items())
        code = "\n".join(self.lines)
        return (
            f"[formula.{self.name}]\ninputs = {{ {groups(self.inputs)} }}\n"
            f"outputs = {{ {groups(self.outputs)} }}\nbits = {self.bits}\n"
            f'constants = {{ {constants} }}\ncode = """\n{code}\n"""\n'
        )

    def run(self, p, values):
        """Python's own reading, on its integers."""
        names = [name for group in self.inputs.values() for name in group] + self.bits
        scope = dict(zip(names, values, strict=True)) | self.constants
        scope["select"] = lambda bit, x, y: y if bit else x
        for line in self.lines:
            name, text = line.split(" = ")
            scope[name] = eval(text.replace("^", "**"), scope) % p
        return [scope[name] for group in self.outputs.values() for name in group]


def sample(seed, operations):
    random = Random(seed)

    def groups(letters, most):
        sizes = {letter: random.randint(1, 3) for letter in letters[: random.randint(1, most)]}
        return {letter: [f"{letter}{i}" for i in range(size)] for letter, size in sizes.items()}

    inputs, outputs = groups("abcd", 4), groups("rq", 2)
    bits = ["s", "z"][: random.randint(0, 2)]
    constants = {"k": random.getrandbits(300), "j": random.choice([-1, 0, 1, -3, 121666, 2**40])}
    known = [name for group in inputs.values() for name in group]

    def operand():
        if random.random() < 0.15:
            return random.choice(["k", "j", "2", "3", "8", "0", "1", "2^32", "(2^64 - 1)", "19"])
        return random.choice(known[-6:] if random.random() < 0.7 else known)

    def expression(size):
        if size == 0:
            return operand()
        kind, left = random.choice("++--****n^" + "s" * bool(bits)), random.randrange(size)
        if kind in "n^":
            inner = expression(size - 1)
            return f"-({inner})" if kind == "n" else f"({inner})^{random.choice([0, 2, 2, 2, 3])}"
        x, y = expression(left), expression(size - 1 - left)
        if kind == "s":
            return f"select({random.choice(bits)}, {x}, {y})"
        return f"{x} {kind} {y}" if random.random() < 0.6 else f"({x} {kind} {y})"

    lines = []
    while operations:
        size = min(operations, random.randint(1, 4))
        name = random.choice(known) if random.random() < 0.15 else f"t{len(lines)}"
        lines.append(f"{name} = {expression(size)}")
        known.append(name)
        operations -= size
    results = (name for group in outputs.values() for name in group)
    lines += [f"{x} = {known[-1] if i == 0 else operand()}" for i, x in enumerate(results)]
    return Sample(f"f{seed}", inputs, outputs, bits, constants, lines)


def target(prime, samples):
    text = f'[prime.t]\nvalue = "{prime}"\nformulas = {[each.name for each in samples]}\n'
    return parse_catalog(text + "".join(each.table for each in samples)).resolve("t")
