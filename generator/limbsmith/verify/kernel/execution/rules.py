"""The table in which an architecture keeps what each instruction computes."""

from collections.abc import Callable
from typing import TypeVar

Rule = TypeVar("Rule")


class Rules(dict[str, Rule]):
    """Rules by mnemonic."""

    def of(self, *names: str) -> Callable[[Rule], Rule]:
        """A decorator that makes a function the rule of these instructions."""

        def register(rule: Rule) -> Rule:
            self.update(dict.fromkeys(names, rule))
            return rule

        return register
