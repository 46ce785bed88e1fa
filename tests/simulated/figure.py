"""A measured figure, with the cases that counted against it."""

from dataclasses import dataclass, field

from tests.simulated.exercises import to_yaml


@dataclass
class Case:
    spec: dict
    answers: dict
    story: str  # what the simulated student did, and what the marker made of it

    def __str__(self):
        return f"{self.story}\n{to_yaml(self.spec)}{to_yaml({'answers': self.answers})}"


@dataclass
class Figure:
    count: int = 0
    failures: list[Case] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    @property
    def rate(self):
        """The share of cases that went as they should."""
        return 1 - len(self.failures) / self.count

    def __str__(self):
        """The shortest failing cases, ready to be saved and graded again."""
        shortest = sorted(self.failures, key=lambda case: len(case.answers))[:3]
        return "\n".join([f"{len(self.failures)} of {self.count} failed", *map(str, shortest)])
