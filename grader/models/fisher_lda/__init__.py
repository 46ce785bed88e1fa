"""Fisher's linear discriminant for two classes, and how students get it wrong."""

from collections.abc import Iterator

from grader.engine.expressions import Expr
from grader.engine.prose import Text
from grader.models.fisher_lda.form import SKILLS, form
from grader.models.fisher_lda.procedure import Fisher
from grader.models.fisher_lda.spec import FisherSpec
from grader.models.fisher_lda.statement import statement
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.arrays import Quantities, Rows, mean_of
from grader.models.parts.matrices import determinant, minor
from grader.models.variation import Variation


def wrong_rules(spec: FisherSpec) -> Iterator[WrongRule]:
    if all(own.samples for own in spec.classes) and not spec.within:
        otherwise = Text("the scatter was not divided as the rules say")
        for divisor in ("none", "n", "n-1"):
            if divisor != spec.divisor:
                yield WrongRule("other_divisor", "scatter", otherwise, {"divisor": divisor})
        overall = Text("the scatter was taken about the mean of all samples")
        yield WrongRule("overall_mean", "scatter", overall, {"centre": _mean_of_all})
    if spec.size > 2:
        unsigned = Text("the signs of the cofactors were left out of the inverse")
        cofactor = {"cofactor": lambda self, matrix, i, j: determinant(minor(matrix, i, j))}
        yield WrongRule("cofactor_sign", "inverse", unsigned, cofactor)
    else:
        kept = Text("the diagonal entries were not exchanged in the inverse")
        yield WrongRule("diagonal_kept", "inverse", kept, {"cofactor": _with_diagonal_kept})
    yield WrongRule(
        "inverse_left_out",
        "direction",
        Text("the difference of the means was taken as the direction"),
        {"direction": lambda self, within, inverse, gap: gap},
    )
    yield WrongRule(
        "not_inverted",
        "direction",
        Text("the scatter matrix was used instead of its inverse"),
        {"direction": lambda self, within, _, gap: Fisher.direction(self, within, within, gap)},
    )


def _mean_of_all(fisher: Fisher, k: int, means: Rows) -> Quantities:
    return [mean_of(column) for column in zip(*fisher.samples[0], *fisher.samples[1], strict=True)]


def _with_diagonal_kept(fisher: Fisher, matrix: Rows, i: int, j: int) -> Expr:
    return matrix[i][j] if i == j else -matrix[i][j]


MODEL = Model(
    name="fisher_lda",
    title=Text("Fisher's linear discriminant"),
    spec=FisherSpec,
    skills=SKILLS,
    form=form,
    procedure=Fisher,
    statement=statement,
    wrong_rules=wrong_rules,
    area=Area.CLASSIFIERS,
    common_names=("linear discriminant analysis", "LDA", "scatter matrix"),
    variation=Variation(
        placed=("classes.*.samples", "classes.*.mean", "classify"),
        symmetric=("classes.*.scatter", "within"),
        axes=("classes.*.samples", "classes.*.mean", "classify"),
        groups=("classes.*.samples",),
    ),
)
