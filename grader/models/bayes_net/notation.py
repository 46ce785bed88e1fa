"""How probabilities and factors are written: P(B|J, ¬M), or P(sun|Season=1)."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from grader.engine.expressions import Symbol
from grader.models.bayes_net.spec import BayesNetSpec

# A value for each of some variables.
Assignment: TypeAlias = Mapping[str, str]

PROBABILITY = Symbol("P", key="probability")
FACTOR = Symbol("f", key="factor")


class Notation:
    def __init__(self, spec: BayesNetSpec) -> None:
        uses = Counter(
            word.casefold() for each in spec.variables for word in (each.name, *each.values)
        )
        self._words: dict[tuple[str, str], str] = {}
        for each in spec.variables:
            is_clear = all(uses[word.casefold()] == 1 and word[0].isalpha() for word in each.values)
            words = [value if is_clear else f"{each.name}={value}" for value in each.values]
            if each.is_a_truth:
                words = [each.name, f"¬{each.name}"]
            self._words |= {
                (each.name, v): word for v, word in zip(each.values, words, strict=True)
            }

    def probability(self, event: Assignment, given: Assignment | None = None) -> Symbol:
        condition = ("|", *self._listed(given)) if given else ()
        return PROBABILITY._replace(of=(*self._listed(event), *condition))

    def factor(self, number: int, assignment: Assignment) -> Symbol:
        return FACTOR._replace(subscript=str(number), of=self._listed(assignment))

    def _listed(self, assignment: Assignment) -> tuple[str, ...]:
        return tuple(part for pair in assignment.items() for part in (",", self._words[pair]))[1:]
