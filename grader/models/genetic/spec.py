"""The keys of one generation of a genetic algorithm."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from string import ascii_lowercase
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from grader.engine.expressions import KeyPath, constant
from grader.engine.ranking import Ties
from grader.errors import Message
from grader.models.fields import Exact, Section, Vector, intact, listing, requiring, whole
from grader.models.genetic.fitness import expression, names_in, parsed
from grader.models.spec import Flaw, Spec

MAX_INDIVIDUALS = 60
MAX_GENES = 20

Chromosome = Annotated[
    str,
    requiring(
        lambda text: bool(re.fullmatch(f"[0-9]{{2,{MAX_GENES}}}", text)),
        Message(
            'write 2 to {most} digits with nothing between them, as in "01101"', most=MAX_GENES
        ),
    ),
]
Individual = Annotated[int, whole(1, MAX_INDIVIDUALS)]
Cuts = Annotated[
    list[Annotated[int, whole(0, MAX_GENES)]],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]
_CHOSEN = listing(1, MAX_INDIVIDUALS, Message("entries"))


class Mutation(Section):
    child: Individual
    bit: Annotated[int, whole(1, MAX_GENES)]


class GeneticSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xfpqr"},
        "gene": "g",
        "total": "F",
        "mean": "f̄",
        "rank": "R",
        "expected": "E",
    }

    population: Annotated[list[Chromosome], listing(2, MAX_INDIVIDUALS, Message("chromosomes"))]
    """The chromosomes, each a string of bits or other digits, as in `"01101"`."""
    fitness: str | None = None
    """The fitness function, as in `15*x - x^2`. It may use `x`, the number that the bits encode;
    `ones`, the sum of the genes; and `a`, `b`, `c`, … for the single genes."""
    fitness_values: Vector | None = None
    """Instead of `fitness`, the fitness of each chromosome. That of the children is then not
    asked."""
    interval: Annotated[list[Exact], listing(2, 2, Message("numbers"))] | None = None
    """The values of x for all zeros and for all ones. By default x is the binary number itself."""
    wheel: Literal["fitness", "rank", "none"] = "fitness"
    """What an individual's share of the roulette wheel is in proportion to. With `none` no shares
    are asked, as when the `parents` are given."""
    shares: Literal["fractions", "percent"] = "fractions"
    """How the shares of the roulette wheel, and `spins`, are written."""
    spins: Annotated[list[Exact], _CHOSEN] | None = None
    """Random numbers for the roulette wheel. Each selects one parent."""
    tournaments: Annotated[list[Annotated[list[Individual], _CHOSEN]], _CHOSEN] | None = None
    """Instead of `spins`, groups of individuals by their numbers. The fittest of each is a
    parent."""
    parents: Annotated[list[Individual], _CHOSEN] | None = None
    """Instead of `spins`, the numbers of the individuals that were selected."""
    cuts: list[Cuts] = Field(default_factory=list)
    """For each pair of parents in turn, after which gene they are cut. Write a list, such as
    `[2, 4]`, for several cuts, and 0 for none."""
    masks: list[Chromosome] = Field(default_factory=list)
    """Instead of `cuts`, a mask of bits for each pair. The parents exchange the genes at its 1s."""
    mutations: Annotated[list[Mutation], listing(0, 100, Message("mutations"))] = Field(
        default_factory=list
    )
    """The bits that flip after the crossover. Each is `{child, bit}`."""
    count_from: Literal["left", "right"] = "left"
    """From which end `cuts` and `mutations` count the genes, starting at 1."""
    elite: Annotated[int, whole(0, MAX_INDIVIDUALS)] = 0
    """How many of the fittest individuals join the children unchanged."""
    ties: Ties = "any"
    """Which of several equally fit individuals wins a tournament, or joins the elite. With `any`
    each one is right, and the marking follows it."""

    @property
    def length(self) -> int:
        return len(self.population[0])

    @property
    def gene_names(self) -> str:
        return ascii_lowercase[: self.length]

    @property
    def is_binary(self) -> bool:
        return {*"".join(self.population)} <= {*"01"}

    @cached_property
    def names_used(self) -> set[str]:
        return names_in(self.fitness) if self.fitness else set()

    @property
    def whole_wheel(self) -> int:
        return 100 if self.shares == "percent" else 1

    @property
    def parent_count(self) -> int:
        return len(self.spins or self.tournaments or self.parents or ())

    @property
    def has_a_wheel(self) -> bool:
        return not self.tournaments and self.wheel != "none"

    @property
    def child_count(self) -> int:
        return 2 * len(self.cuts or self.masks)

    def flipped_bits(self, child: int) -> list[int]:
        """Their positions from the left, counted from 0."""
        bits = (each.bit for each in self.mutations if each.child == child)
        return [bit - 1 if self.count_from == "left" else self.length - bit for bit in bits]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("fitness", "fitness_values")
        yield from self.either("cuts", "masks")
        for pair in (("spins", "tournaments"), ("spins", "parents"), ("tournaments", "parents")):
            yield from self.either(*pair)
        own_keys = type(self).model_fields.keys() - Spec.model_fields.keys()
        if intact(*(getattr(self, key) for key in own_keys)):
            yield from self._fitness_flaws()
            yield from self._selection_flaws()
            yield from self._breeding_flaws()

    def _fitness_flaws(self) -> Iterator[Flaw]:
        if len(set(map(len, self.population))) > 1:
            yield Flaw(
                ("population",), Message("the chromosomes differ in length; add leading zeros")
            )
        if self.fitness_values and len(self.fitness_values) != len(self.population):
            count = len(self.population)
            yield Flaw(
                ("fitness_values",),
                Message("give one for each of the {count} chromosomes", count=count),
            )
        if not (self.fitness or self.fitness_values):
            yield Flaw((), Message("the fitness is missing; add 'fitness' or 'fitness_values'"))
        names = [*["x"] * self.is_binary, "ones", *self.gene_names]
        try:
            expression(parsed(self.fitness or "0"), dict.fromkeys(names, constant(0)))
        except ValueError as error:
            yield Flaw(("fitness",), str(error))
            return
        if self.interval and "x" not in self.names_used:
            yield Flaw(("interval",), Message("the fitness does not use x; remove the key"))

    def _selection_flaws(self) -> Iterator[Flaw]:
        numbers: list[tuple[KeyPath, int]] = [
            (("parents", k), number) for k, number in enumerate(self.parents or ())
        ]
        for k, group in enumerate(self.tournaments or ()):
            numbers += [(("tournaments", k), number) for number in group]
        for path, number in numbers:
            if number > len(self.population):
                yield Flaw(
                    path,
                    Message(
                        "write the number of an individual, from 1 to {count}",
                        count=len(self.population),
                    ),
                )
        if self.tournaments and self.wheel == "rank":
            yield Flaw(("wheel",), Message("tournaments use no roulette wheel; remove the key"))
        if self.spins and self.wheel == "none":
            yield Flaw(("wheel",), Message("'spins' need a roulette wheel; remove the key"))
        if self.elite >= len(self.population):
            yield Flaw(
                ("elite",),
                Message("write fewer than the {count} individuals", count=len(self.population)),
            )
        for k, spin in enumerate(self.spins or ()):
            if not 0 <= spin <= self.whole_wheel:
                yield Flaw(
                    ("spins", k),
                    Message("write one from 0 to 1, or up to 100 with shares: percent"),
                )

    def _breeding_flaws(self) -> Iterator[Flaw]:
        key, count = "masks" if self.masks else "cuts", self.child_count
        if count and count != self.parent_count:
            yield Flaw(
                (key,),
                Message(
                    "they take {count} parents, but {parent_count} are selected; "
                    "change them, or 'spins', 'tournaments' or 'parents'",
                    count=count,
                    parent_count=self.parent_count,
                ),
            )
        for k, mask in enumerate(self.masks):
            if len(mask) != self.length or not {*mask} <= {*"01"}:
                yield Flaw(
                    ("masks", k),
                    Message("write {length} bits, one for each gene", length=self.length),
                )
        for k, cuts in enumerate(self.cuts):
            if cuts != sorted(set(cuts)) or max(cuts, default=0) >= self.length:
                yield Flaw(
                    ("cuts", k),
                    Message("write rising numbers below the length, {length}", length=self.length),
                )
        for k, each in enumerate(self.mutations):
            if not self.is_binary:
                yield Flaw(("mutations", k), Message("only bits can flip; remove it"))
            elif each.child > count or each.bit > self.length:
                yield Flaw(
                    ("mutations", k),
                    Message(
                        "'{key}' gives {count} children of {length} bits; write one of these",
                        key=key,
                        count=count,
                        length=self.length,
                    ),
                )
            elif each in self.mutations[:k]:
                yield Flaw(("mutations", k), Message("it is there twice; remove one"))
