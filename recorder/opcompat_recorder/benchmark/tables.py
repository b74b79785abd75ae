"""Results as Markdown, with each target met or missed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Checked:
    """A figure and its target, if it has one."""

    value: float
    unit: str
    target: float | None
    met: bool

    def __str__(self) -> str:
        digits = 0 if self.value >= 30 else 1 if self.value >= 10 else 2
        figure = f"{self.value:.{digits}f} {self.unit}"
        if self.target is None:
            return figure
        return f"{figure} (target {self.target:g}: {'met' if self.met else '**missed**'})"

    def only_if(self, has_target: bool) -> "Checked":
        return self if has_target else replace(self, target=None, met=True)


def at_least(value: float, target: float, unit: str = "times faster") -> Checked:
    return Checked(value, unit, target, value >= target)


def at_most(value: float, target: float, unit: str = "times") -> Checked:
    return Checked(value, unit, target, value <= target)


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: list[list[object]] = field(default_factory=list)

    def add(self, *cells: object) -> None:
        if len(cells) != len(self.columns):
            raise ValueError(f"{len(cells)} cells for {len(self.columns)} columns")
        self.rows.append(list(cells))

    def misses(self) -> int:
        return sum(isinstance(cell, Checked) and not cell.met for row in self.rows for cell in row)

    def __str__(self) -> str:
        rows: list[Sequence[object]] = [self.columns, *self.rows]
        header, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
        return "\n".join([f"### {self.title}", "", header, "|" + "---|" * len(self.columns), *body, ""])
