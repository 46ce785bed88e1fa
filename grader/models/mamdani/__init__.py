"""Mamdani inference: degrees of membership, strengths of rules, a joined set and its centroid."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import lcm
from typing import Any

from grader.engine.events import Line
from grader.engine.expressions import Expr, Given, KeyPath, Symbol, product, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.derivation.survey import Surveyor
from grader.models.mamdani.cells import SKILLS, Z
from grader.models.mamdani.defuzzifying import Mamdani
from grader.models.mamdani.inference import greatest, least
from grader.models.mamdani.spec import MamdaniSpec
from grader.models.mamdani.statement import statement
from grader.models.model import Area, Model, WrongRule
from grader.models.variation import Variation

_MOST_VALUES = 200  # that a variant chooses an input from
_TITLES = {
    "degree": Text("Degrees of membership"),
    "strength": Text("Strengths of the rules"),
    "level": Text("Levels of the output's sets"),
}
_CRISP_OUTPUT = Text("The crisp output")


def form(spec: MamdaniSpec) -> Form:
    surveyor = Surveyor()
    Mamdani(spec).run(Tape(surveyor))
    blocks = []
    for title, group in groupby(surveyor.lines, key=_title):
        cells = list({line.cell.name: line.cell for line in group}.values())
        if title:
            blocks.append(Block((), cells, title))
        else:
            points = Axis("i", len(spec.sampled_points), Symbol("i"), aliases=("point",))
            givens = [[Given(z, Z, "z")] for z in spec.sampled_points]
            blocks.append(Block(("sampled", points), cells, Text("The joined set"), givens))
    return Form(blocks, blocks[-1], has_steps=False)


def _title(line: Line) -> Text | None:
    """Of the part that a line outside the table of points belongs to."""
    return None if line.place else _TITLES.get(line.cell.kind.name, _CRISP_OUTPUT)


def wrong_rules(spec: MamdaniSpec) -> Iterator[WrongRule]:
    if any(each.sets for each in spec.inputs):
        yield _SLOPES_REVERSED
    if any(sum(map(len, rule.alternatives)) > 1 for rule in spec.read_rules):
        yield _CONNECTIVES_EXCHANGED
    if any(len(own) > 1 for rule in spec.read_rules for own in rule.alternatives):
        yield _PRODUCT_FOR_AND if spec.conjunction == "min" else _LEAST_FOR_AND
    if spec.averages_peaks:
        return
    is_centroid = spec.defuzzification == "centroid"
    if spec.aggregation == "max" and (is_centroid or spec.sampled_points):
        yield _OVERLAPS_ADDED
    if is_centroid and spec.output.shapes:
        yield _PEAKS_AVERAGED
    if spec.sampled_points and spec.implication == "clip":
        yield _SCALED


def _reversed_slope(mamdani: Mamdani, read_off: Expr) -> Expr:
    return 1 - read_off if read_off.parts else read_off


def _added(mamdani: Mamdani, pieces: Sequence[Expr], overlaps: Sequence[Expr] = ()) -> Expr:
    return total(pieces)


_SLOPES_REVERSED = WrongRule(
    "slopes_reversed",
    "degree",
    Text("the formulas for the rising and the falling side of a set were exchanged"),
    {"degree": _reversed_slope},
)
_CONNECTIVES_EXCHANGED = WrongRule(
    "and_or_exchanged",
    "strength",
    Text("the greatest degree was taken for AND, or the least for OR"),
    {"all_of": lambda self, truths: greatest(truths), "any_of": lambda self, truths: least(truths)},
)
_PRODUCT_FOR_AND = WrongRule(
    "other_conjunction",
    "strength",
    Text("the degrees were multiplied for AND, instead of taking the least"),
    {"all_of": lambda self, truths: product(*truths)},
)
_LEAST_FOR_AND = WrongRule(
    "other_conjunction",
    "strength",
    Text("the least degree was taken for AND, instead of the product"),
    {"all_of": lambda self, truths: least(truths)},
)
_OVERLAPS_ADDED = WrongRule(
    "overlaps_added",
    "union",
    Text("where sets overlap they were added, instead of taking the greatest degree"),
    {"union": _added, "less": _added},
)
_PEAKS_AVERAGED = WrongRule(
    "peaks_averaged",
    "centre",
    Text("the weighted average of the peaks was given instead of the centroid"),
    {"weighed": lambda self, whole, conclusions: self.peaks(conclusions)},
)
_SCALED = WrongRule(
    "scaled_not_clipped",
    "implication",
    Text("the sets were multiplied by their levels, instead of being cut off"),
    {"implied": lambda self, level, degree: level * degree},
)


def _other_values(spec: MamdaniSpec, path: KeyPath) -> list[Any]:
    """Those between the same corners, which lie on the same sides of the same sets."""
    variable = spec.inputs[int(path[1])]
    value, corners = variable.value, {x for own in variable.corners.values() for x, _ in own}
    assert value is not None
    low = max((x for x in corners if x < value), default=value)
    high = min((x for x in corners if x > value), default=value)
    step = Number(1, lcm(*(int(x.denominator) for x in (low, value, high))))
    step *= 1 + (high - low) / step // _MOST_VALUES
    inside = {low + k * step for k in range(1, int((high - low) / step))}
    return list(inside - corners | {value})


MODEL = Model(
    name="mamdani",
    title=Text("Mamdani inference"),
    spec=MamdaniSpec,
    skills=SKILLS,
    form=form,
    procedure=Mamdani,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        positive=("inputs.*.degrees",), columns=("inputs.*.value",), alternatives=_other_values
    ),
    area=Area.AI,
    common_names=("fuzzy inference", "fuzzy controller", "defuzzification", "Sugeno"),
    gathers_terms=False,
)
