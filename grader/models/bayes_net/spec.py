"""The keys of a Bayes net: its variables, and the queries about them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from math import prod
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from grader.engine.expressions import KeyPath
from grader.engine.precision import Precision
from grader.errors import Grouped, Message, quoted, suggestion
from grader.models.bayes_net.variables import Distributions, Variable
from grader.models.fields import Name, Salvaged, Section, intact, listing
from grader.models.parts.points import repeated_names
from grader.models.spec import Flaw, Spec

MAX_VARIABLES = 30
MAX_QUERIES = 20
MAX_PRODUCTS = 1024  # for one query
EVERY_VALUE = "?"


def _as_mapping(value: object) -> object:
    return {value: EVERY_VALUE} if isinstance(value, str) else value


class Query(Section):
    of: Annotated[dict[Name, Name], BeforeValidator(_as_mapping)]
    """A variable, to ask for the probability of each of its values; or one event, as in
    `{Rain: T, Wind: F}`."""
    given: dict[Name, Name] = Field(default_factory=dict)
    """The evidence, as in `{Wet: T}`."""
    order: list[Name] = Field(default_factory=list)
    """With `elimination`, the variables that are summed out first, in order. The others follow as
    they are listed."""


class Question(NamedTuple):
    """A query with its values spelled as their variables have them.

    `wanted` has the values that are asked of each variable, and `hidden` the variables that are
    summed out, in order. `relevant` has all these variables and those of the evidence.
    """

    wanted: Mapping[str, Sequence[str]]
    evidence: Mapping[str, str]
    hidden: Sequence[str]
    relevant: Sequence[str]


class BayesNetSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {"probability": "P", "factor": "f"}

    variables: Annotated[
        list[Annotated[Variable, Salvaged]], listing(2, MAX_VARIABLES, Message("variables"))
    ]
    """The variables. Each is `{name, parents, p}`."""
    queries: Annotated[
        list[Annotated[Query, Salvaged]], listing(1, MAX_QUERIES, Message("queries"))
    ]
    """The probabilities to find. Each is `{of, given}`."""
    method: Literal["enumeration", "elimination"] = "enumeration"
    """Whether a product is written for each combination of the hidden variables, or these are
    summed out one by one."""

    @property
    def default_precision(self) -> Precision:
        return Precision(3, significant=True)

    @cached_property
    def by_name(self) -> Mapping[str, Variable]:
        return {variable.name: variable for variable in self.variables}

    @cached_property
    def tables(self) -> Mapping[str, Distributions]:
        return {each.name: each.distributions(self.parents_of(each)) for each in self.variables}

    @cached_property
    def questions(self) -> list[Question]:
        return list(map(self._question, self.queries))

    def parents_of(self, variable: Variable) -> list[Variable]:
        return [self.by_name[name] for name in variable.parents]

    def _question(self, query: Query) -> Question:
        def meant(name: str, word: str) -> list[str]:
            value = self.by_name[name].value_meant(word)
            return [value] if value else self.by_name[name].values

        wanted = {name: meant(name, word) for name, word in query.of.items()}
        evidence = {name: meant(name, word)[0] for name, word in query.given.items()}
        relevant = self._with_ancestors([*wanted, *evidence])
        hidden = [name for name in relevant if name not in wanted and name not in evidence]
        in_order = dict.fromkeys(name for name in (*query.order, *hidden) if name in hidden)
        return Question(wanted, evidence, list(in_order), relevant)

    def _with_ancestors(self, names: Iterable[str]) -> list[str]:
        """Any other variable sums to 1, and so drops out."""
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.by_name[name].parents
        return [name for name in self.by_name if name in found]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.variables, self.queries, self.method):
            return
        # Each check relies on those before it.
        for check in (self._name_flaws, self._net_flaws, self._query_flaws, self._size_flaws):
            if found := list(check()):
                yield from found
                return

    def _name_flaws(self) -> Iterator[Flaw]:
        paths = [(("variables", index), each) for index, each in enumerate(self.variables)]
        yield from repeated_names(((*path, "name"), each.name) for path, each in paths)
        for path, each in paths:
            for key in ("values", "parents"):
                yield from repeated_names(((*path, key), name) for name in getattr(each, key))
            yield from self._unknown((*path, "parents"), each.parents)

    def _unknown(self, path: KeyPath, names: Iterable[str]) -> Iterator[Flaw]:
        for name in names:
            if name not in self.by_name:
                remedy = suggestion(name, list(self.by_name))
                yield Flaw(
                    path,
                    Message(
                        "there is no variable {name}; {remedy}", name=quoted(name), remedy=remedy
                    ),
                )

    def _net_flaws(self) -> Iterator[Flaw]:
        try:
            TopologicalSorter({each.name: each.parents for each in self.variables}).prepare()
        except CycleError as error:
            cycle = " → ".join(error.args[1])
            yield Flaw(
                ("variables",),
                Message("the parents make a cycle, {cycle}; remove one of them", cycle=cycle),
            )
        for index, each in enumerate(self.variables):
            yield from each.table_flaws(("variables", index), self.parents_of(each))

    def _query_flaws(self) -> Iterator[Flaw]:
        for index, query in enumerate(self.queries):
            path = ("queries", index)
            for key in ("of", "given", "order"):
                yield from self._unknown((*path, key), getattr(query, key))
            for key, values in (("of", query.of), ("given", query.given)):
                for name in values.keys() & self.by_name.keys():
                    word, variable = values[name], self.by_name[name]
                    if not variable.value_meant(word) and (key, word) != ("of", EVERY_VALUE):
                        remedy = suggestion(word, variable.values)
                        yield Flaw(
                            (*path, key, name),
                            Message(
                                "{text} is no value of this variable; {remedy}",
                                text=quoted(word),
                                remedy=remedy,
                            ),
                        )
            if not query.of:
                yield Flaw((*path, "of"), Message("it is empty; name a variable"))
            if query.of.keys() & query.given.keys():
                yield Flaw(
                    path, Message("a variable is both asked for and given; keep one of the two")
                )
            if query.order and self.method != "elimination":
                yield Flaw(
                    (*path, "order"), Message("it applies only with method: elimination; add that")
                )

    def _size_flaws(self) -> Iterator[Flaw]:
        for index, question in enumerate(self.questions):
            if self._products(question) > MAX_PRODUCTS:
                yield Flaw(
                    ("queries", index),
                    Message(
                        "it takes more than {most} products; "
                        "give more evidence, or use elimination with another order",
                        most=Grouped(MAX_PRODUCTS),
                    ),
                )

    def _products(self, question: Question) -> int:
        def combinations(names: Iterable[str]) -> int:
            fixed = [*question.evidence, *([] if question.evidence else _single(question.wanted))]
            return prod(len(self.by_name[name].values) for name in names if name not in fixed)

        if self.method == "enumeration":
            return combinations(question.relevant)
        scopes = [{name, *self.by_name[name].parents} for name in question.relevant]
        count = combinations(question.wanted)
        for name in question.hidden:
            joined = set().union(*(scope for scope in scopes if name in scope))
            scopes = [*(scope for scope in scopes if name not in scope), joined - {name}]
            count += combinations(joined)
        return count


def _single(wanted: Mapping[str, Sequence[str]]) -> list[str]:
    return [name for name, values in wanted.items() if len(values) == 1]
