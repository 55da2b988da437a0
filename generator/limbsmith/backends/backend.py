"""A row of the table of back ends."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from limbsmith.bundle.part import Part, Request
from limbsmith.plan import Plan
from limbsmith.spec import Target


@dataclass(frozen=True)
class Backend(ABC):
    """`features` are the CPUID features that it needs; None if it needs no x86-64 at all."""

    name: str
    summary: str
    features: tuple[str, ...] | None

    def declines(self, target: Target) -> str | None:
        """Why this back end does not support the target; None if it does."""
        return None

    @abstractmethod
    def plans(self, target: Target) -> dict[str, Plan]:
        """The plans of the fused routines, by name; for a bare prime, of a typical ladder step."""

    @abstractmethod
    def build(self, request: Request) -> Part: ...
