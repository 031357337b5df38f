"""What every part of a description is made of."""

from pkgutil import resolve_name
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

TABLE = "table"  # stands in a faction's place, for a track that belongs to nobody
PLAY_KEY = "p"  # in a step that lasts until all pass
LAST_TURN = 999
MOST_EFFECTS = 60
FileFormat = Literal[1, 2, 3]  # of a game file, with the newest last

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]
Prose = Annotated[str, StringConstraints(max_length=4000)]
Amount = Annotated[int, Field(ge=-(10**9), le=10**9)]
Turn = Annotated[int, Field(ge=1, le=LAST_TURN)]
Value = Amount | Name
Color = Literal[
    "red", "orange", "yellow", "green", "cyan", "blue", "navy", "purple", "white", "grey"
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class PartName(str):
    """Where a part is defined, as in "data.format.named:Deck"."""

    def model(self) -> type[Part]:
        found: type[Part] = resolve_name(self)
        return found


def on_first_use(name: str) -> Any:
    """Stand for a part in an annotation, and import it only when a description has one."""
    part = PartName(name)
    return Annotated[Any, BeforeValidator(lambda value: part.model().model_validate(value)), part]


def as_list(value: object) -> object:
    """Let a list of one item be written without its brackets."""
    return value if isinstance(value, list) else [value]


Turns = Annotated[list[Turn | Name], BeforeValidator(as_list)]
"""Each is a number, or a range such as "2-5" or "6+". Empty means every turn."""
