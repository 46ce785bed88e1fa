"""One generation: fitness, selection, crossover, mutation, and the children's fitness."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.decisions import AnyOrder, Decision, Settled
from grader.engine.events import Cell, Kind, Line, Sort
from grader.engine.expressions import Expr, Given, Symbol, constant, total
from grader.engine.numbers import TIE, Number
from grader.engine.prose import Text
from grader.engine.ranking import Best, BestFew
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.genetic import picture
from grader.models.genetic.fitness import expression, parsed
from grader.models.genetic.selection import Rank, Roulette
from grader.models.genetic.spec import GeneticSpec
from grader.models.parts.arrays import with_row_number

GENE = Symbol("g", key="gene")
SPIN = Symbol("r", key="r")
_WITH_ELITE = Text("The sum ends with the individuals that are kept.")
_NEGATIVE = Message(
    "a roulette wheel needs a fitness of 0 or more for each, and some above 0; "
    "add a constant to the fitness, use 'tournaments', or give 'parents' with wheel: none"
)


def _cell(name: str, caption: Text, skill: str, letter: str, *, routine: bool = False) -> Cell:
    return Cell(name, Kind(name, caption, skill, routine=routine), Symbol(letter, key=name))


X = with_row_number(_cell("x", Text("decoded value"), "fitness", "x", routine=True))
FITNESS = with_row_number(_cell("f", Text("fitness"), "fitness", "f"))
TOTAL = _cell("total", Text("total fitness"), "fitness", "F")
MEAN = Cell("mean", Kind("mean", Text("mean fitness"), "fitness"), Symbol("f̄", key="mean"))
SHARE = with_row_number(_cell("p", Text("share of the wheel"), "shares", "p"))
CUMULATIVE = with_row_number(_cell("q", Text("cumulative share"), "shares", "q"))
EXPECTED = with_row_number(_cell("expected", Text("expected number of copies"), "shares", "E"))
_RANK = Kind("rank", Text("rank"), "shares", Sort.DECISION)
RANK = with_row_number(Cell("rank", _RANK, Symbol("R", key="rank")))
_ELITE = Kind("elite", Text("individuals that are kept"), "selection", Sort.DECISION)
_PARENT = Kind("parent", Text("selected individual"), "selection", Sort.DECISION)
_CROSSED = Kind("child", Text("after crossover"), "breeding", Sort.DECISION)
_MUTATED = Kind("mutated", Text("after mutation"), "breeding", Sort.DECISION)


class Individual(NamedTuple):
    """`x` is None if the fitness does not use it."""

    x: Expr | None
    fitness: Expr


class Generation:
    def __init__(self, spec: GeneticSpec) -> None:
        self.spec = spec
        self.spins = [Given(r, SPIN, "r", ("spins", k)) for k, r in enumerate(spec.spins or ())]
        numbers = tuple(str(number) for number in range(1, len(spec.population) + 1))
        self.parent = Cell("parent", _PARENT, labels=numbers)
        self.elite = Cell("elite", _ELITE, labels=numbers, is_set=True)
        self.crossed = Cell("child", _CROSSED, digits=spec.length)
        self.mutated = Cell("mutated", _MUTATED, digits=spec.length)

    def run(self, tape: Tape) -> None:
        spec = self.spec
        individuals = [
            Individual(None, Given(f, Symbol("f", str(i), "f")))
            for i, f in enumerate(spec.fitness_values or (), 1)
        ] or [self.evaluate(tape, genes) for genes in tape.rows(spec.population, "old")]
        fitness = [each.fitness for each in individuals]
        whole, mean = self.summarise(tape, "old", fitness)
        kept = self.keep(tape, fitness) if spec.elite else []
        if spec.has_a_wheel:
            cumulative = self.wheel(tape, individuals, whole, mean)
            choices: Sequence[Decision] = [Roulette(spin, cumulative) for spin in self.spins]
        else:
            tape.draw(picture.bars, Text("The fitness of each individual"), fitness)
            choices = [self.winner(group, fitness) for group in spec.tournaments or ()]
        chosen = [
            tape.choose(self.parent, each).outcome for each in tape.rows(choices, "selection")
        ]
        parents = [spec.population[int(str(number)) - 1] for number in spec.parents or chosen]
        if children := self.breed(tape, parents[: spec.child_count]):
            self.summarise(tape, "new", [*children, *kept])
            tape.show(_WITH_ELITE if kept else None)

    def evaluate(self, tape: Tape, chromosome: str) -> Individual:
        genes = [Given(int(digit), GENE.numbered(k)) for k, digit in enumerate(chromosome, 1)]
        x = tape.record(X, self.decoded(genes)) if "x" in self.spec.names_used else None
        return Individual(x, tape.record(FITNESS, self.fitness(x, genes)))

    def decoded(self, bits: Sequence[Expr]) -> Expr:
        return self.scaled(total(bit * 2 ** (len(bits) - k) for k, bit in enumerate(bits, 1)))

    def scaled(self, number: Expr) -> Expr:
        if not self.spec.interval:
            return number
        low, high = self.spec.interval
        steps: int = 2**self.spec.length - 1
        return Given(low) + number * (Given(high - low) / steps)

    def fitness(self, x: Expr | None, genes: Sequence[Expr]) -> Expr:
        known = {"ones": total(genes), **dict(zip(self.spec.gene_names, genes, strict=True))}
        return expression(parsed(self.spec.fitness or ""), known if x is None else known | {"x": x})

    def summarise(self, tape: Tape, word: str, fitness: Sequence[Expr]) -> tuple[Line, Line]:
        tape.at(word)
        whole = tape.record(TOTAL, total(fitness))
        return whole, tape.record(MEAN, whole / len(fitness))

    def keep(self, tape: Tape, fitness: Sequence[Expr]) -> list[Expr]:
        """The fitness of the elite."""
        options = zip(self.elite.labels, fitness, strict=True)
        fittest = BestFew(options, self.spec.elite, self.spec.ties, greatest=True)
        numbers = tape.choose(self.elite, fittest).outcome
        assert isinstance(numbers, tuple)
        return [fitness[int(str(number)) - 1] for number in numbers]

    def wheel(
        self, tape: Tape, individuals: Sequence[Individual], whole: Expr, mean: Expr
    ) -> list[Expr]:
        """The cumulative shares, if the wheel is spun."""
        sizes, whole = self.sectors(individuals, whole)
        shares: list[Expr] = []
        cumulative: list[Expr] = []
        if self.spec.wheel == "rank":
            whole, mean = self.of_ranks()
        tape.require_positive(whole, ("population",), _NEGATIVE)
        for k, own in enumerate(tape.rows(sizes, "wheel")):
            size = own
            if self.spec.wheel == "rank":
                size = tape.choose(RANK, Rank(own, [*sizes[:k], *sizes[k + 1 :]]))
            tape.require_positive(size + 2 * TIE, ("population",), _NEGATIVE)
            shares.append(tape.record(SHARE, self.share(size, whole)))
            if self.spins:
                reached = self.accumulated(cumulative[-1], shares[-1]) if cumulative else shares[0]
                cumulative.append(tape.record(CUMULATIVE, reached))
            else:
                by_share = shares[-1] * len(sizes) / self.spec.whole_wheel
                tape.record(EXPECTED, size / mean, also=by_share)
        tape.draw(picture.bars, Text("The share of each individual on the roulette wheel"), shares)
        return cumulative

    def sectors(self, individuals: Sequence[Individual], whole: Expr) -> tuple[list[Expr], Expr]:
        """What the wheel is divided by, and its total."""
        return [each.fitness for each in individuals], whole

    def of_ranks(self) -> tuple[Expr, Expr]:
        """Their total and their mean."""
        count = len(self.spec.population)
        return constant(count * (count + 1) // 2), Given(Number(count + 1, 2))

    def share(self, fitness: Expr, whole: Expr) -> Expr:
        return 100 * fitness / whole if self.spec.shares == "percent" else fitness / whole

    def accumulated(self, before: Expr, share: Expr) -> Expr:
        return before + share

    def winner(self, group: Sequence[int], fitness: Sequence[Expr]) -> Best:
        return Best([(str(i), fitness[i - 1]) for i in group], self.spec.ties, greatest=True)

    def breed(self, tape: Tape, parents: Sequence[str]) -> list[Expr]:
        """The fitness of the children, if it can be worked out."""
        fitness, children, unwritten = [], [], list[str]()
        for k, own in enumerate(tape.rows(parents, "new")):
            is_second, exchanged = k % 2, self.exchanged_genes(k // 2)
            mate = parents[k - 1 if is_second else k + 1]
            tape.show(Text("The parents are {own} and {mate}.", own=own, mate=mate))
            pair = [_crossed(own, mate, exchanged), _crossed(mate, own, exchanged)]
            if is_second:
                valid = unwritten or pair[:1]
            else:  # only a mutation tells the two children apart
                is_mutated = self.spec.flipped_bits(k + 1) or self.spec.flipped_bits(k + 2)
                valid = pair[:1] if is_mutated else pair
            child = crossed = _written(tape, self.crossed, valid)
            unwritten = [each for each in reversed(pair) if each != crossed or each not in valid]
            if flipped := self.spec.flipped_bits(k + 1):
                bits = ("01"[bit == "0"] if j in flipped else bit for j, bit in enumerate(child))
                child = _written(tape, self.mutated, ["".join(bits)])
            if self.spec.fitness:
                fitness.append(self.evaluate(tape, child).fitness)
            is_like_the_second = is_second != (crossed != pair[0])
            origins = "".join("01"[each != is_like_the_second] for each in exchanged)
            children.append(picture.Child(crossed, origins, child))
            if is_second and len(parents) <= picture.MOST_INDIVIDUALS_DRAWN:
                tape.draw(picture.family, (mate, own), children[-2:])
        return fitness

    def exchanged_genes(self, pair: int) -> list[bool]:
        """For each gene from the left, whether a child takes it from the other parent."""
        if self.spec.masks:
            return [bit == "1" for bit in self.spec.masks[pair]]
        positions = [self.from_the_left(cut) for cut in self.spec.cuts[pair] if cut]
        return [sum(cut <= j for cut in positions) % 2 == 1 for j in range(self.spec.length)]

    def from_the_left(self, cut: int) -> int:
        return cut if self.spec.count_from == "left" else self.spec.length - cut


def _crossed(own: str, mate: str, exchanged: Sequence[bool]) -> str:
    return "".join(
        b if is_taken else a for a, b, is_taken in zip(own, mate, exchanged, strict=True)
    )


def _written(tape: Tape, cell: Cell, valid: Sequence[str]) -> str:
    """Write one of these chromosomes down. The work goes on from the student's own, if it can."""
    numbers = [Number(int(each)) for each in valid]
    decision = AnyOrder(numbers) if len(numbers) > 1 else Settled(numbers[0])
    taken = str(tape.choose(cell, decision).outcome).zfill(cell.digits)
    return taken if taken.isdecimal() and len(taken) == cell.digits else valid[0]
