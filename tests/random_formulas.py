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
    callees: tuple["Sample", ...] = ()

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
        for callee in self.callees:
            scope[callee.name] = lambda *given, callee=callee: callee.run(p, given)
        for line in self.lines:
            targets, text = line.split(" = ")
            value = eval(text.replace("^", "**"), scope)
            results = value if isinstance(value, list) else [value]
            scope.update(zip(targets.split(", "), (x % p for x in results), strict=True))
        return [scope[name] % p for group in self.outputs.values() for name in group]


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


def caller(seed, callees, calls):
    """Calls whose arguments are earlier arrays, whole or shifted, or a mix of anything."""
    random = Random(seed)
    inputs = {"a": ["a0", "a1", "a2", "a3"], "b": ["b0", "b1"], "c": ["c"]}
    known, lines = [name for group in inputs.values() for name in group], []

    def operand():
        x, y = random.choice(known[-8:]), random.choice(known)
        return random.choice(
            [x, x, y, f"{x} - {y}", f"{x}*{y}", f"-{x}", f"select(s, {x}, {y})", "k"]
        )

    def array(size):
        start = random.randrange(max(0, len(known) - 12), len(known) - size + 1)
        constants = [random.choice(["k", "0", "1", "(k + 5)"]) for _ in range(size)]
        mixed = [operand() for _ in range(size)]
        return random.choice([known[start : start + size]] * 3 + [mixed] * 3 + [constants])

    for i in range(calls):
        callee = random.choice(callees)
        given = [x for group in callee.inputs.values() for x in array(len(group))]
        given += [random.choice("sz") for _ in callee.bits]
        results = [f"t{i}_{j}" for j in range(sum(map(len, callee.outputs.values())))]
        lines.append(f"{', '.join(results)} = {callee.name}({', '.join(given)})")
        known += results
    lines += [f"r{i} = {x}" for i, x in enumerate(known[-3:])]
    lines.append(f"q = {' + '.join(known[::3])}")
    outputs, constants = {"r": ["r0", "r1", "r2"], "q": ["q"]}, {"k": random.getrandbits(200)}
    return Sample(f"g{seed}", inputs, outputs, ["s", "z"], constants, lines, tuple(callees))


def target(prime, samples):
    text = f'[prime.t]\nvalue = "{prime}"\nformulas = {[each.name for each in samples]}\n'
    return parse_catalog(text + "".join(each.table for each in samples)).resolve("t")
