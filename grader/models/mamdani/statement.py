"""What a sheet says about the fuzzy sets, the rules and the conventions."""

from collections.abc import Iterator, Sequence
from functools import reduce

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Statement, Table, Text
from grader.models.mamdani import picture
from grader.models.mamdani.cells import AREA, DEGREE, LEVEL, MOMENT, OUTPUT, STRENGTH, X, Z
from grader.models.mamdani.inference import Inference, hedged
from grader.models.mamdani.rules import HEDGES, Condition, Rule
from grader.models.mamdani.spec import MamdaniSpec, Variable

_A, _B = letter(Symbol("a")), letter(Symbol("b"))
_MAXIMA = {
    "smallest_of_maxima": Text("The output is the smallest point with the greatest degree."),
    "largest_of_maxima": Text("The output is the largest point with the greatest degree."),
    "mean_of_maxima": Text("The output is the mean of the points with the greatest degree."),
}
_CENTROID = Text("The output is the centroid.")
_OPERATIONS = {
    "min": Text("the minimum"),
    "product": Text("the product"),
    "max": Text("the maximum"),
    "bounded_sum": Text("the bounded sum"),
    "probabilistic_sum": Text("the probabilistic sum"),
    "not": Text("the standard complement"),
    "very": Text("the square"),
    "somewhat": Text("the square root"),
}


def statement(spec: MamdaniSpec) -> Statement:
    task = Text(
        "By Mamdani inference, find the crisp value of {name}.", name=spec.output.name
    ).asking("output")
    conventions = [*_connectives(spec), *_joining(spec), _defuzzifying(spec)]
    return Statement(
        [task], list(_tables(spec)), conventions, pictures=list(picture.variables(spec))
    )


def _tables(spec: MamdaniSpec) -> Iterator[Table]:
    numbered = enumerate(spec.inputs, 1)
    crisp = [[v.name, Formula(X.numbered(i), "=", v.value)] for i, v in numbered if v.sets]
    if crisp:
        yield Table(Text("Inputs"), [Text("Variable"), Text("Value")], crisp)
    for each in spec.inputs:
        if each.degrees:
            title = Text("Degrees of {name}", name=each.name)
            yield Table(title, [Text("Term"), DEGREE], list(each.degrees.items()))
        else:
            yield _sets(each)
    yield _sets(spec.output)
    rules = [
        [k, _premise(rule), _condition(Condition(spec.output.name, rule.conclusion))]
        for k, rule in enumerate(spec.read_rules, 1)
    ]
    yield Table(Text("Fuzzy rules"), [Text("Rule"), Text("IF"), Text("THEN")], rules)


def _sets(variable: Variable) -> Table:
    title = Text("The sets of {name}", name=variable.name)
    if variable.universe:
        rows = zip(variable.universe, *variable.sets.values(), strict=True)
        return Table(title, [variable.name, *variable.sets], list(rows))
    is_of_points = all(len(numbers) == 1 for numbers in variable.sets.values())
    header = [Text("Term"), Text("Value") if is_of_points else Text("Corners")]
    return Table(title, header, list(variable.sets.items()))


def _premise(rule: Rule) -> Text:
    def all_of(conditions: Sequence[Condition]) -> Text:
        joined = reduce(lambda a, b: Text("{a} AND {b}", a=a, b=b), map(_condition, conditions))
        is_inner = len(conditions) > 1 and len(rule.alternatives) > 1
        return Text("({conditions})", conditions=joined) if is_inner else joined

    return reduce(lambda a, b: Text("{a} OR {b}", a=a, b=b), map(all_of, rule.alternatives))


def _condition(condition: Condition) -> Text:
    fuzzy_set: object = condition.set
    for hedge in reversed(condition.hedges):
        fuzzy_set = _with_hedge(fuzzy_set, hedge)
    return Text("{variable} is {set}", variable=condition.variable, set=fuzzy_set)


def _with_hedge(fuzzy_set: object, hedge: str) -> object:
    return {
        "not": Text("NOT {set}", set=fuzzy_set),
        "very": Text("VERY {set}", set=fuzzy_set),
        "somewhat": Text("SOMEWHAT {set}", set=fuzzy_set),
    }[hedge]


def _connectives(spec: MamdaniSpec) -> Iterator[Text]:
    variables = [*spec.inputs, spec.output]
    if any(len(own) > 1 for each in variables if each.shapes for own in each.sets.values()):
        yield Text(
            "Three corners make a triangle, and four a trapezoid. The degree is 1 at the inner "
            "corners, and falls in a straight line to 0 at the outer ones."
        )
    if any(each.universe and each.value not in each.universe for each in spec.inputs):
        yield Text("Between two points of a table, the degree changes in a straight line.")
    inference, a, b = Inference(spec), Formula(_A), Formula(_B)
    alternatives = [own for rule in spec.read_rules for own in rule.alternatives]
    meanings: list[tuple[object, object, str]] = []
    if any(len(own) > 1 for own in alternatives):
        meanings.append(
            (Text("{a} AND {b}", a=a, b=b), inference.all_of([_A, _B]), spec.conjunction)
        )
    if len(alternatives) > len(spec.rules):
        meanings.append(
            (Text("{a} OR {b}", a=a, b=b), inference.any_of([_A, _B]), spec.disjunction)
        )
    used = {hedge for own in alternatives for condition in own for hedge in condition.hedges}
    meanings += [
        (_with_hedge(a, hedge), hedged(_A, hedge), hedge) for hedge in HEDGES if hedge in used
    ]
    yield Text(
        "The strength {w} of a rule is the degree to which its IF part holds.", w=STRENGTH
    ).examined()
    for words, formula, name in meanings:
        yield Text("For {words}, take {formula}.", words=words, formula=Formula(formula)).examined(
            Text("{name}: {value}.", name=words, value=_OPERATIONS[name])
        )


def _joining(spec: MamdaniSpec) -> Iterator[Text]:
    if spec.aggregation == "max":
        yield Text(
            "The level {h} of an output's set is the greatest strength of the rules that give it.",
            h=LEVEL,
        )
    else:
        yield Text("Each rule gives its own set, with its strength as the level {h}.", h=LEVEL)
    if spec.averages_peaks:
        return
    if spec.implication == "clip":
        yield Text("Cut off each set at its level.")
    else:
        yield Text("Multiply each set by its level.")
    if spec.aggregation == "max":
        yield Text("Join the sets by taking the greatest degree at each point.")
    else:
        yield Text("Join the sets by adding their degrees at each point.")
    if spec.output.step:
        low, high = spec.sampled_points[0], spec.sampled_points[-1]
        yield Text(
            "Sample the joined set from {low} to {high}, in steps of {step}.",
            low=low,
            high=high,
            step=spec.output.step,
        )


def _defuzzifying(spec: MamdaniSpec) -> Text:
    if spec.defuzzification == "mean_of_maxima" and not spec.sampled_points:
        return Text(
            "The output lies halfway between the smallest and the largest point with the greatest "
            "degree."
        )
    if spec.defuzzification in _MAXIMA:
        return _MAXIMA[spec.defuzzification]
    z, quotient = letter(Z), Formula(OUTPUT.symbol, "=", letter(MOMENT) / letter(AREA))
    if spec.averages_peaks:
        level = letter(LEVEL)
        return Text(
            "The output is the weighted average {quotient}, with {sums}. Here {z} is the middle "
            "of a set's top.",
            quotient=quotient,
            sums=[Formula(MOMENT, "=", "∑", level * z), Formula(AREA, "=", "∑", level)],
            z=Z,
        ).examined(Text("The output is the weighted average of the middles of the sets' tops."))
    if not spec.sampled_points:
        return Text(
            "The output is the centroid {quotient}. Here {area} is the area under the joined set, "
            "and {moment} is the sum of the areas of its pieces, each times its centre.",
            quotient=quotient,
            area=AREA,
            moment=MOMENT,
        ).examined(_CENTROID)
    degree = letter(DEGREE._replace(of=(Z,)))
    sums = [Formula(MOMENT, "=", "∑", z * degree), Formula(AREA, "=", "∑", degree)]
    return Text(
        "The output is the centroid {quotient}, with {sums}.", quotient=quotient, sums=sums
    ).examined(_CENTROID)
