"""The base class of everything that a level file describes, and the types that its keys can have."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WrapValidator

from common.colors import as_text, hex_color

LARGEST = 1000  # no length, speed or mass in a level is larger than this

Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Positive = Annotated[float, Field(ge=0.01, le=LARGEST)]
NotNegative = Annotated[float, Field(ge=0, le=LARGEST)]
Share = Annotated[float, Field(ge=0, le=1)]
Color = Annotated[str, AfterValidator(hex_color), BeforeValidator(as_text)]


def should_be(words: str) -> WrapValidator:
    """For a key's Annotated type: whatever is wrong with a value, the error says what it should be."""

    def check(value: object, usual_check: Callable[[object], object]) -> object:
        try:
            return usual_check(value)
        except ValueError:
            raise ValueError(f"should be {words}") from None

    return WrapValidator(check)


class Thing(BaseModel):
    """Anything that a level file describes. Its annotated fields are the keys that the file may give.

    It never changes, unless it is a GameObject.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


Kind = TypeVar("Kind", bound=Thing)
