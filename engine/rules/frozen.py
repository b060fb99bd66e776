"""The base of settings that every view carries, and that are therefore compared very often."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """Compares by its fields alone, several times faster than pydantic does."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))
