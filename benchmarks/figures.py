from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None
    detail: str = ""

    @property
    def is_met(self) -> bool:
        return (self.most is None or self.value <= self.most) and self.value >= (self.least or 0)

    def __str__(self) -> str:
        target = (
            f"≥ {self.least:g}" if self.least else "" if self.most is None else f"≤ {self.most:g}"
        )
        value = f"{self.value:,.{4 if self.value >= 1000 else 3}g} {self.unit}" + (
            "" if self.is_met else " MISSED"
        )
        return f"| {self.work} | {value} | {target} | {self.detail} |"
