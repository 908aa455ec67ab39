"""What a number may be: within a range, or of a given remainder."""

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt


class Range(BaseModel):
    """Both bounds are included; either may be left out."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    min: int | None = None
    max: int | None = None

    def __contains__(self, value: int) -> bool:
        if self.min is not None and value < self.min:
            return False
        return self.max is None or value <= self.max

    def __str__(self) -> str:
        if self.min == self.max:
            return str(self.min)
        if self.max is None:
            return f"at least {self.min}"
        return f"at most {self.max}" if self.min is None else f"from {self.min} to {self.max}"


class Congruence(BaseModel):
    """A remainder, never negative, after division by a modulus."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    modulus: PositiveInt
    remainder: NonNegativeInt = 0

    def __str__(self) -> str:
        return f"{self.remainder} modulo {self.modulus}"
