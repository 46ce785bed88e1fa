"""A hidden Markov model: the forward and backward algorithms, filtering, smoothing and Viterbi."""

from collections.abc import Iterator
from operator import mul

from grader.engine.events import Cell, Place
from grader.engine.expressions import Extreme, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.hmm.cells import LIKELIHOOD, SKILLS, TIME, Cells
from grader.models.hmm.procedures import METHODS
from grader.models.hmm.spec import HmmSpec
from grader.models.hmm.statement import statement
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.points import RESULT
from grader.models.variation import Variation

_TIME_WORDS = ("time", "step", "day", "czas", "krok", "время", "шаг")


def form(spec: HmmSpec) -> Form:
    cells, time = Cells(spec), _time_axis(len(spec.observations), spec.first_index)
    forward = Block(("forward", time), cells.alpha, Text("Forward probabilities"))
    backward = Block(("backward", time), cells.beta, Text("Backward probabilities"))
    likelihood = Block(("final",), [LIKELIHOOD], Text("Probability of the observations"))
    smoothed = Block(("smoothed", time), cells.gamma, Text("Smoothing"))
    blocks = {
        "forward": [forward, likelihood],
        "backward": [backward, likelihood],
        "smoothing": [forward, likelihood, backward, smoothed],
        "filtering": _filtering_blocks(spec, cells, time),
        "viterbi": _viterbi_blocks(spec, cells, time),
    }[spec.method]
    return Form(blocks, blocks[0], has_steps=False)


def _time_axis(count: int, first: int) -> Axis:
    return Axis("t", count, TIME, aliases=_TIME_WORDS, first=first)


def _filtering_blocks(spec: HmmSpec, cells: Cells, time: Axis) -> list[Block]:
    def is_given(place: Place, cell: Cell) -> bool:
        return spec.first_step == "emission" and place[1] == 1 and cell in cells.predicted

    own = [*cells.predicted, *cells.weighted, cells.total, *cells.belief]
    filtered = Block(("filtered", time), own, Text("Filtering"), omits=is_given)
    later = _time_axis(spec.predict, time.first + time.count)
    ahead = Block(("ahead", later), cells.ahead, Text("Prediction"))
    return [filtered, ahead] if spec.predict else [filtered]


def _viterbi_blocks(spec: HmmSpec, cells: Cells, time: Axis) -> list[Block]:
    emitting = [[], *map(spec.emitting_states, range(1, time.count))]
    pointers = [{cells.psi[state] for state in states} for states in emitting]

    def has_no_pointer(place: Place, cell: Cell) -> bool:
        return not cell.kind.is_number and cell not in pointers[int(place[1]) - 1]

    own = [*cells.delta, *cells.psi]
    return [
        Block(("viterbi", time), own, Text("The trellis"), omits=has_no_pointer),
        Block(("final",), [cells.best, *cells.path], RESULT),
    ]


def wrong_rules(spec: HmmSpec) -> Iterator[WrongRule]:
    yield _TRANSPOSED
    if spec.method in ("backward", "smoothing"):
        yield _EMISSION_TOO_EARLY
    elif not _starts_stationary(spec):
        yield _NO_EMISSION
    if spec.method != "viterbi":
        yield _GREATEST_FOR_SUM
    else:
        yield from [_BEST_OF_EACH_COLUMN, *[_SUM_FOR_GREATEST] * (spec.logarithm == "none")]
    if spec.method in ("filtering", "smoothing"):
        yield _NOT_NORMALISED


def _starts_stationary(spec: HmmSpec) -> bool:
    """Without emissions every column is then a copy of the start, which takes no calculation."""
    columns = zip(*spec.transitions, strict=True)
    return [sum(map(mul, spec.start, column)) for column in columns] == spec.start


_EMISSION_TOO_EARLY = WrongRule(
    "emission_too_early",
    "emission",
    Text("a backward step used the symbol of its own time, instead of the next one"),
    {"evidence_after": lambda self, time: self.evidence[time - 1]},
)
_TRANSPOSED = WrongRule(
    "transitions_transposed",
    "transition",
    Text("the table of transitions was read from column to row"),
    {"transition": lambda self, old, new: self.table[new][old]},
)
_NO_EMISSION = WrongRule(
    "emission_left_out",
    "emission",
    Text("the probability of the observed symbol was left out"),
    {"emitted": lambda self, value, likelihood: value},
)
_GREATEST_FOR_SUM = WrongRule(
    "greatest_for_sum",
    "ways",
    Text("only the likeliest way between the states was taken, instead of the sum of all"),
    {"combined": lambda self, ways: Extreme(ways, greatest=True)},
)
_SUM_FOR_GREATEST = WrongRule(
    "sum_for_greatest",
    "ways",
    Text("the ways into a state were added up, instead of taking the likeliest"),
    {"combined": lambda self, ways: total(ways)},
)
_BEST_OF_EACH_COLUMN = WrongRule(
    "pointers_not_followed",
    "path",
    Text("the best state at each time was taken, instead of following the back-pointers"),
    {"earlier_state": lambda self, later, pointers, scores: self.likeliest(scores)},
)
_NOT_NORMALISED = WrongRule(
    "not_normalised",
    "normalising",
    Text("the probabilities were not divided by their sum"),
    {"normalised": lambda self, value, whole: value},
)

MODEL = Model(
    name="hmm",
    title=Text("A hidden Markov model"),
    spec=HmmSpec,
    skills=SKILLS,
    form=form,
    procedure=lambda spec: METHODS[spec.method](spec),
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(
        positive=("start", "transitions", "emissions"),
        summed={"start": (0,), "transitions": (1,), "emissions": (1,)},
    ),
    area=Area.AI,
    common_names=("Viterbi algorithm", "forward algorithm", "filtering", "part-of-speech tagging"),
    gathers_terms=False,
)
