"""The support vector machine with a hard margin, and how students get it wrong."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import SQRT, Call, product
from grader.engine.numbers import sign
from grader.engine.prose import Text
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.arrays import Quantities
from grader.models.svm.form import SKILLS, form
from grader.models.svm.given import GivenMachine
from grader.models.svm.procedure import Gram, Svm
from grader.models.svm.spec import SvmSpec
from grader.models.svm.statement import statement
from grader.models.variation import Variation


def wrong_rules(spec: SvmSpec) -> Iterator[WrongRule]:
    yield from _wrong_kernels(spec)
    if not (spec.labels or spec.weights):
        return
    if spec.own_method == "dual" and (spec.is_linear or spec.classify):
        unsigned = Text("the labels were left out of the sum over the support vectors")
        yield WrongRule(
            "labels_left_out", "sum", unsigned, {"weight": lambda self, alpha, y: alpha}
        )
    if spec.own_method == "dual" and not (spec.multipliers or spec.is_linear):
        no_bias = Text("the multipliers were found without the bias")
        yield WrongRule("equations_without_bias", "dual", no_bias, {"equations": _without_bias})
    if spec.classify or spec.functional_margins:
        left_out = Text("the bias was left out of the decision function")
        yield WrongRule("bias_left_out", "value", left_out, {"biased": lambda self, own, b: own})
        reversed_sign = {"biased": lambda self, own, b: Svm.biased(self, own, -b)}
        yield WrongRule("bias_sign", "value", Text("the bias had the wrong sign"), reversed_sign)


def _wrong_kernels(spec: SvmSpec) -> Iterator[WrongRule]:
    if spec.kernel == "polynomial" and spec.offset != 0:
        bare = {"polynomial": lambda self, inner: product(self.gamma, inner) ** spec.degree}
        no_offset = Text("the constant was left out of the kernel")
        yield WrongRule("offset_left_out", "kernel", no_offset, bare)
    if spec.kernel == "rbf":
        rooted = {"radial": lambda self, squared: Svm.radial(self, Call(SQRT, squared))}
        not_squared = Text("the distance in the kernel was not squared")
        yield WrongRule("distance_not_squared", "kernel", not_squared, rooted)
    if spec.sigma is not None:
        no_two = Text("the factor 2 was left out of the kernel's width")
        yield WrongRule("two_left_out", "kernel", no_two, {"width": lambda self, sigma: sigma**2})


def _without_bias(
    svm: Svm, support: Sequence[int], gram: Gram
) -> tuple[list[Quantities], Quantities]:
    matrix, right = Svm.equations(svm, support, gram)
    return [row[:-1] for row in matrix[:-1]], right[:-1]


def _sides(spec: SvmSpec) -> list[object]:
    """Under given weights, how the samples lie to the boundary and to the margin."""
    return [(sign(m), sign(m - 1)) for m in sorted(spec.functional_margins)]


MODEL = Model(
    name="svm",
    title=Text("Support vector machine"),
    spec=SvmSpec,
    skills=SKILLS,
    form=lambda spec: GivenMachine(spec).form() if spec.weights else form(spec),
    procedure=lambda spec: GivenMachine(spec) if spec.weights else Svm(spec),
    statement=lambda spec: GivenMachine(spec).statement() if spec.weights else statement(spec),
    wrong_rules=wrong_rules,
    area=Area.CLASSIFIERS,
    common_names=("support vectors", "maximum margin", "Gram matrix", "kernel", "RBF"),
    variation=Variation(
        signed=("weights",),
        placed=("samples", "classify"),
        axes=("samples", "classify", "weights"),
        groups=("samples",),
        is_sensible=lambda example, variant: _sides(example) == _sides(variant),
    ),
)
