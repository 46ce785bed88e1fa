"""What a sheet says about the population, and about each step of the generation."""

from collections.abc import Iterator

from grader.engine.expressions import Expr, Symbol, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.genetic.generation import (
    CUMULATIVE,
    EXPECTED,
    FITNESS,
    GENE,
    MEAN,
    RANK,
    SHARE,
    SPIN,
    TOTAL,
    Generation,
    X,
)
from grader.models.genetic.spec import GeneticSpec
from grader.models.parts.choosing import tie_convention

INDIVIDUAL, PARENT, CHILD = Text("Individual"), Text("Parent"), Text("Child")


def statement(spec: GeneticSpec) -> Statement:
    task = Text("Evaluate the population of a genetic algorithm, for the selection of parents.")
    if spec.child_count:
        task = Text("Work one generation of the genetic algorithm, with the random choices given.")
    generation = Generation(spec)
    conventions = [*_fitness(generation), *_selection(generation), *_breeding(spec)]
    if spec.elite:
        conventions.append(
            Text(
                "The fittest individuals, {count} in all, are kept. They count in the total and "
                "the mean of the new generation.",
                count=spec.elite,
            )
        )
    if spec.elite or spec.tournaments:
        conventions.append(tie_convention(spec.ties))
    return Statement([task], list(_tables(spec)), conventions)


def _tables(spec: GeneticSpec) -> Iterator[Table]:
    columns = [spec.population, *filter(None, [spec.fitness_values])]
    header = [INDIVIDUAL, Text("Chromosome"), FITNESS.symbol][: 1 + len(columns)]
    rows = [[i, *row] for i, row in enumerate(zip(*columns, strict=True), 1)]
    yield Table(Text("Population"), header, rows)
    if drawn := spec.spins or spec.tournaments or spec.parents:
        heading = SPIN if spec.spins else Text("Tournament") if spec.tournaments else INDIVIDUAL
        yield Table(Text("Selection"), [PARENT, heading], list(enumerate(drawn, 1)))
    if spec.cuts:
        pairs = [
            [[2 * k - 1, 2 * k], [cut for cut in cuts if cut] or "–"]
            for k, cuts in enumerate(spec.cuts, 1)
        ]
        yield Table(Text("Crossover"), [Text("Parents"), Text("Cut after gene")], pairs)
    if spec.masks:
        masks = [[[2 * k - 1, 2 * k], mask] for k, mask in enumerate(spec.masks, 1)]
        yield Table(Text("Crossover"), [Text("Parents"), Text("Mask")], masks)
    if spec.mutations:
        flips = [[each.child, each.bit] for each in spec.mutations]
        yield Table(Text("Mutations"), [CHILD, Text("Flipped bit")], flips)


def _fitness(generation: Generation) -> Iterator[Text]:
    spec, x = generation.spec, letter(X.symbol)
    genes = [letter(GENE.numbered(k)) for k in range(1, spec.length + 1)]
    if spec.interval:
        yield Text(
            "Read a chromosome as a binary number {number}, with the highest bit on the left. "
            "Then {formula}.",
            number=Symbol("n"),
            formula=Formula(x, "=", generation.scaled(letter(Symbol("n")))),
        ).examined(
            Text(
                "Read a chromosome as a binary number, with the highest bit on the left. All "
                "zeros stand for {low}, and all ones for {high}.",
                low=spec.interval[0],
                high=spec.interval[1],
            )
        )
    elif "x" in spec.names_used:
        yield Text(
            "Read a chromosome as a binary number {x}, with the highest bit on the left.",
            x=X.symbol,
        )
    if spec.names_used & {"ones", *spec.gene_names}:
        yield Text("From the left, the genes are {genes}.", genes=list(map(Formula, genes)))
    if spec.fitness:
        formula = Formula(FITNESS.symbol, "=", generation.fitness(x, genes))
        yield Text("The fitness is {formula}.", formula=formula).needed()
    yield Text(
        "The total fitness is {total}, and the mean is {mean}.",
        total=TOTAL.symbol,
        mean=MEAN.symbol,
    ).examined()


def _selection(generation: Generation) -> Iterator[Text]:
    spec = generation.spec
    if spec.tournaments:
        yield Text("The individual with the greatest fitness wins a tournament.").examined()
    if not spec.has_a_wheel:
        return
    size = letter(FITNESS.symbol)
    whole: Expr = letter(TOTAL.symbol)
    mean: Expr = letter(MEAN.symbol)
    if spec.wheel == "rank":
        size, (whole, mean) = letter(RANK.symbol), generation.of_ranks()
        yield Text(
            "The least fit individual has the rank {first}. Equally fit ones take the mean of "
            "their ranks.",
            first=Formula(RANK.symbol, "=", 1),
        )
    share = Formula(SHARE.symbol, "=", generation.share(size, whole))
    yield Text("An individual's share of the roulette wheel is {formula}.", formula=share).examined(
        Text("Selection is by the roulette wheel."),
        Text("Give the shares in per cent.")
        if spec.shares == "percent"
        else Text("Give the shares as numbers from 0 to 1."),
    )
    if spec.spins:
        yield Text(
            "The cumulative share {q} adds up the shares from the first individual on. A random "
            "number selects the first individual with {condition}.",
            q=CUMULATIVE.symbol,
            condition=Formula(SPIN, "≤", CUMULATIVE.symbol),
        ).examined(
            Text(
                "The wheel has the individuals in their order. A random number on a border "
                "selects the earlier one."
            )
        )
    else:
        expected = Formula(EXPECTED.symbol, "=", size / mean)
        yield Text("Its expected number of copies is {formula}.", formula=expected)


def _breeding(spec: GeneticSpec) -> Iterator[Text]:
    if spec.masks:
        yield Text(
            "Where the mask has 0, a child takes the gene of the parent with its own number. Where "
            "the mask has 1, it takes the gene of the other parent of the pair."
        )
    elif spec.cuts:
        yield Text(
            "On the left, each child begins like the parent with its own number. At each cut it "
            "changes to the other parent of the pair."
        )
    if not (spec.cuts or spec.mutations):
        return
    if spec.count_from == "left":
        yield Text("Cuts and mutations count the genes from the left, starting at 1.")
    else:
        yield Text("Cuts and mutations count the genes from the right, starting at 1.")
