"""Orders word IR so that few words are live at once."""

from collections.abc import Iterable, Sequence

from limbsmith.ir.word import Op, Word


def on_demand(ops: Sequence[Op], wanted: Iterable[Word]) -> list[Op]:
    """The ops that `wanted` needs, each as late as it can be if those words come in turn."""
    waiting = {word: op for op in ops for word in op.results}
    ordered = []
    stack = list(wanted)[::-1]
    while stack:
        op = waiting.get(stack[-1])
        if op is None:
            stack.pop()
        elif missing := [word for word in op.operands if word in waiting]:
            stack += missing[::-1]
        else:
            ordered.append(op)
            for word in op.results:
                del waiting[word]
    return ordered
