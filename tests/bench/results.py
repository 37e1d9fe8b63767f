"""A measured figure, its spread and its target."""

import statistics
from dataclasses import dataclass


@dataclass
class Plan:
    rounds: int
    scale: float

    def size(self, full):
        return max(1, int(full * self.scale))

    def repeat(self, *measures):
        """Takes the measures in turn, so that drift hits all alike. Returns a list for each."""
        return list(zip(*([measure() for measure in measures] for _ in range(self.rounds))))


@dataclass
class Result:
    what: str
    samples: list
    detail: str
    at_most: float = None
    at_least: float = None

    @property
    def met(self):
        median = statistics.median(self.samples)
        return median <= self.at_most if self.at_least is None else median >= self.at_least

    def __str__(self):
        target = f"<= {self.at_most:.4g}" if self.at_least is None else f">= {self.at_least:.4g}"
        spread = f"({min(self.samples):.3g} to {max(self.samples):.3g})"
        return (f"{self.what:<52} {statistics.median(self.samples):>8.4g} {spread:<20} "
                f"{target:<10} {'met' if self.met else 'MISSED'}\n    {self.detail}")


def added(traced, untraced):
    return [after - before for after, before in zip(traced, untraced)]


def ratios(ours, theirs):
    """Noise can leave a divisor at or below zero, which must never count as a target met."""
    return [mine / other if other > 0 else float("inf") for mine, other in zip(ours, theirs)]


def medians(unit, **series):
    return ", ".join(f"{name.replace('_', ' ')} {statistics.median(samples):.4g} {unit}"
                     for name, samples in series.items())
