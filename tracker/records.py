"""A light dataclass, since each generated method adds to every start."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform()
def record(kind: type[T]) -> type[T]:
    """It has only __init__, so two are equal only if they are the same object."""
    return dataclass(eq=False, repr=False, match_args=False)(kind)
