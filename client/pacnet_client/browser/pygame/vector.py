from math import atan2, degrees, hypot
from typing import NamedTuple


class Vector2(NamedTuple):
    x: float
    y: float

    def as_polar(self) -> tuple[float, float]:
        return hypot(self.x, self.y), degrees(atan2(self.y, self.x))
