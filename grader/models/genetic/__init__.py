"""One generation of a genetic algorithm, with its random choices given."""

from collections.abc import Iterator, Sequence
from itertools import product

from grader.engine.events import Cell, Place
from grader.engine.expressions import Expr, KeyPath, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.genetic.generation import (
    CUMULATIVE,
    EXPECTED,
    FITNESS,
    MEAN,
    RANK,
    SHARE,
    TOTAL,
    Generation,
    Individual,
    X,
)
from grader.models.genetic.spec import GeneticSpec
from grader.models.genetic.statement import CHILD, INDIVIDUAL, PARENT, statement
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.variation import Variation

SKILLS = (
    Skill("fitness", Text("Fitness"), 40, core=True),
    Skill("shares", Text("The roulette wheel"), 25, core=True),
    Skill("selection", Text("Selection"), 15),
    Skill("breeding", Text("Crossover and mutation"), 20),
)
_MOST_BITS_VARIED = 6


def form(spec: GeneticSpec) -> Form:
    generation = Generation(spec)
    individuals = Axis("i", len(spec.population), INDIVIDUAL)
    evaluated = [*[X] * ("x" in spec.names_used), *[FITNESS] * bool(spec.fitness)]
    old, new = Text("The population"), Text("The new generation")
    blocks = [Block(("old", individuals), evaluated, old)] * bool(evaluated)
    blocks.append(Block(("old",), [TOTAL, MEAN, *[generation.elite] * bool(spec.elite)], old))
    if spec.has_a_wheel:
        shares = [*[RANK] * (spec.wheel == "rank"), SHARE, CUMULATIVE if spec.spins else EXPECTED]
        blocks.append(Block(("wheel", individuals), shares, Text("The roulette wheel")))
    if spec.spins or spec.tournaments:
        place = ("selection", Axis("i", spec.parent_count, PARENT))
        spins = [[spin] for spin in generation.spins]
        blocks.append(Block(place, [generation.parent], Text("Selection"), spins))
    if spec.child_count:

        def is_not_mutated(place: Place, cell: Cell) -> bool:
            return cell is generation.mutated and not spec.flipped_bits(int(place[1]))

        cells = [generation.crossed, *[generation.mutated] * bool(spec.mutations), *evaluated]
        children = Axis("i", spec.parent_count, CHILD)
        blocks.append(Block(("new", children), cells, new, omits=is_not_mutated))
        blocks += [Block(("new",), [TOTAL, MEAN], new)] * bool(spec.fitness)
    return Form(blocks, blocks[0], has_steps=False)


def wrong_rules(spec: GeneticSpec) -> Iterator[WrongRule]:
    if "x" in spec.names_used:
        yield WrongRule(
            "bits_reversed",
            "decoding",
            Text("the bits were read with the highest one on the right"),
            {"decoded": lambda self, bits: Generation.decoded(self, bits[::-1])},
        )
    if "x" in spec.names_used and spec.wheel == "fitness" and not spec.tournaments:
        yield WrongRule(
            "shares_from_x",
            "shares",
            Text("the shares were worked out from the decoded values, instead of the fitness"),
            {"sectors": _sectors_from_x},
        )
    if spec.spins:
        yield WrongRule(
            "shares_not_accumulated",
            "wheel",
            Text("the plain shares were used as the cumulative ones"),
            {"accumulated": lambda self, before, share: share},
        )
    if spec.cuts:
        yield WrongRule(
            "cut_before_the_gene",
            "cut",
            Text("the chromosomes were cut before the given gene, instead of after it"),
            {"from_the_left": lambda self, cut: Generation.from_the_left(self, cut - 1)},
        )
        yield WrongRule(
            "cut_from_the_other_end",
            "cut",
            Text("the place of the cut was counted from the other end"),
            {"from_the_left": lambda self, cut: Generation.from_the_left(self, spec.length - cut)},
        )


def _sectors_from_x(
    generation: Generation, individuals: Sequence[Individual], whole: Expr
) -> tuple[list[Expr], Expr]:
    decoded = [each.x for each in individuals if each.x is not None]
    return decoded, total(decoded)


def _other_chromosomes(spec: GeneticSpec, path: KeyPath) -> Iterator[str]:
    """Each of the first genes may take any value that it has somewhere in the population."""
    own = spec.population[int(path[1])]
    count = _MOST_BITS_VARIED if spec.is_binary else 3
    columns = [{*column} for column in zip(*spec.population, strict=True)][:count]
    heads = product(*(["01"] * len(columns) if spec.is_binary else columns))
    others = {"".join(head) + own[count:] for head in heads} - {*spec.population}
    return iter({own, *(each for each in others if int(each))})


MODEL = Model(
    name="genetic",
    title=Text("A genetic algorithm"),
    spec=GeneticSpec,
    skills=SKILLS,
    form=form,
    procedure=Generation,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        columns=("population",), alternatives=_other_chromosomes, sized=("fitness_values",)
    ),
    area=Area.AI,
    common_names=("roulette wheel", "crossover", "evolutionary algorithm", "tournament selection"),
    gathers_terms=False,
)
