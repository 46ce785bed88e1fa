"""The keys of an exercise on a support vector machine or a Gram matrix."""

from collections.abc import Iterator, Mapping
from operator import mul
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from grader.engine.numbers import ZERO, Number
from grader.errors import Message, not_with
from grader.models.fields import (
    Exact,
    Name,
    NonNegative,
    Point,
    Positive,
    Salvaged,
    Vector,
    intact,
    listing,
    whole,
)
from grader.models.parts import points
from grader.models.parts.two_classes import label_flaws, positive_label
from grader.models.spec import Flaw, Spec

MAX_SAMPLES = 30
MAX_INPUTS = 10
MAX_GRAM_ROWS = 10
_NEED_LABELS = ("positive", "support_vectors", "multipliers", "bias", "method", "classify")
_FIND_THE_MACHINE = ("support_vectors", "multipliers", "method", "gram")
_KERNEL_KEYS = {"degree": {"polynomial"}, "offset": {"polynomial"}, "sigma": {"rbf"}}

Index = Annotated[int, whole(0, MAX_SAMPLES)]


class SvmSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xyztwbfmd"},
        "norm": "L",
        **{"alpha": "α", "kernel": "K", "signed": "H", "margin": "ρ", "gamma": "γ", "sigma": "σ"},
    }

    samples: Annotated[
        list[Annotated[Point, Salvaged]], listing(2, MAX_SAMPLES, Message("samples"))
    ] = Field(default_factory=list)
    """The points, each a list of its inputs. Only a machine with given `weights` needs none."""
    labels: list[Annotated[Name, Salvaged]] | None = None
    """The class of each sample: 1 and -1, 1 and 0, or any two words. Without labels only the Gram
    matrix is asked for."""
    positive: Name | None = None
    """The label of the class with y = 1. It is not needed for labels such as 1, +, P or yes."""
    kernel: Literal["linear", "polynomial", "rbf"] = "linear"
    """The kernel. `polynomial` is (γ·x·z + c)ᵈ, and `rbf` is exp(−γ·‖x − z‖²)."""
    degree: Annotated[int, whole(1, 6)] = 2
    """The degree d of a polynomial kernel."""
    offset: NonNegative | None = None
    """The constant c of a polynomial kernel. By default it is 1."""
    gamma: Positive | None = None
    """The factor γ of a kernel. By default it is 1."""
    sigma: Positive | None = None
    """The width σ of an `rbf` kernel, instead of `gamma`. Then γ = 1/(2σ²)."""
    gram: Literal["none", "kernel", "signed"] | None = None
    """Which matrix is asked for. `signed` is the kernel times both labels. By default it is
    `none` for a linear machine, and else `kernel`."""
    support_vectors: list[Index] | None = None
    """The numbers of the support vectors, if they are given. By default the student finds them."""
    multipliers: list[NonNegative] | None = None
    """The multiplier α of each sample, if they are given."""
    weights: Vector | None = None
    """The weights w of a linear machine, if they are given together with the `bias`."""
    bias: Exact | None = None
    """The bias b, if it is given together with the `multipliers` or the `weights`."""
    method: Literal["geometric", "dual", "appended"] | None = None
    """How the machine is found. `geometric` asks for no multipliers. `appended` adds an input of 1
    to each sample, and its multipliers have signs. By default it is `geometric` if the kernel is
    linear and no support vectors are given, and else `dual`."""
    bias_sign: Literal["plus", "minus"] = "plus"
    """Whether the decision function is w·x + b or w·x − b."""
    margin: Literal["width", "half", "none"] = "width"
    """Whether the margin of a linear machine is 2/‖w‖ or 1/‖w‖, or is not asked for."""
    classify: points.Points | None = None
    """Points to classify."""

    @property
    def size(self) -> int:
        return len(self.weights or self.samples[0])

    @property
    def functional_margins(self) -> list[Number]:
        """Of each sample, under the given weights. Without these it is empty."""
        if not self.weights:
            return []
        bias = (self.bias or ZERO) * (1 if self.bias_sign == "plus" else -1)
        sums = (sum(map(mul, self.weights, x), bias) for x in self.samples)
        return list(map(mul, self.signs, sums))

    @property
    def is_linear(self) -> bool:
        return self.kernel == "linear"

    @property
    def names(self) -> tuple[str, str]:
        """The positive label and the negative one."""
        labels = self.labels or ["1", "-1"]
        positive = positive_label(labels, self.positive) or ""
        return positive, next(label for label in labels if label != positive)

    @property
    def signs(self) -> list[int]:
        positive = positive_label(self.labels or [], self.positive)
        return [1 if label == positive else -1 for label in self.labels or ()]

    @property
    def given_support(self) -> list[int]:
        """Positions from 0. It is empty if the student finds the support vectors."""
        if self.multipliers:
            return [t for t, alpha in enumerate(self.multipliers) if alpha]
        return sorted(number - self.first_index for number in self.support_vectors or ())

    @property
    def own_method(self) -> str:
        is_by_eye = self.is_linear and not self.given_support
        return self.method or ("geometric" if is_by_eye else "dual")

    @property
    def own_gram(self) -> str:
        is_needless = (self.labels or self.weights) and (self.is_linear or self.multipliers)
        return self.gram or ("none" if is_needless else "kernel")

    @property
    def gram_rows(self) -> list[int]:
        return self.given_support or list(range(len(self.samples)))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("gamma", "sigma")
        yield from self.either("support_vectors", "multipliers")
        own = (
            getattr(self, key) for key in type(self).model_fields if key not in Spec.model_fields
        )
        if not intact(*own, self.first_index):
            return
        if not (self.samples or self.weights):
            yield Flaw(
                (), Message("the key 'samples' is missing; add it, or give 'weights' and 'bias'")
            )
            return
        inputs = [*points.each_point(self.samples, "samples")]
        inputs += [(("weights",), self.weights)] if self.weights else []
        inputs += points.each_point(self.classify, "classify")
        yield from points.size_flaws(inputs, MAX_INPUTS)
        for key, kernels in (_KERNEL_KEYS | {"gamma": {"polynomial", "rbf"}}).items():
            if key in self.model_fields_set and self.kernel not in kernels:
                yield Flaw(
                    (key,),
                    Message(
                        "it cannot be used together with kernel: {kernel}; "
                        "leave it out, or set kernel: {kernels}",
                        kernel=self.kernel,
                        kernels=max(kernels),
                    ),
                )
        if self.weights:
            yield from list(self._given_machine_flaws(self.weights)) or self._scale_flaws()
        elif self.labels is None:
            yield from self._flaws_without_labels()
        else:
            yield from self._machine_flaws(self.labels)
        if self.own_gram != "none" and len(self.gram_rows) > MAX_GRAM_ROWS:
            yield Flaw(
                ("samples",),
                Message(
                    "a Gram matrix has at most {most} rows; use fewer samples, or set gram: none",
                    most=MAX_GRAM_ROWS,
                ),
            )

    def _given_machine_flaws(self, weights: list[Number]) -> Iterator[Flaw]:
        keys = [key for key in _FIND_THE_MACHINE if getattr(self, key) is not None]
        for key in keys + ["kernel"] * (not self.is_linear):
            yield Flaw((key,), not_with("weights"))
        if self.bias is None:
            yield Flaw(("weights",), Message("the bias is missing; add 'bias', even if it is 0"))
        if not any(weights):
            yield Flaw(
                ("weights",), Message("they are all 0, so there is no boundary; change them")
            )
        if len(self.labels or ()) != len(self.samples):
            yield Flaw(
                ("labels",) * bool(self.labels),
                Message("give 'samples', and 'labels' with one for each"),
            )
        elif self.labels:
            yield from label_flaws(self.labels, self.positive, ("labels",))
        elif self.positive:
            yield Flaw(("positive",), Message("it needs the classes of the samples; add 'labels'"))

    def _scale_flaws(self) -> Iterator[Flaw]:
        """Rounded weights would leave a support vector just outside the margin."""
        pairs = zip(self.signs, self.functional_margins, strict=True)
        if self.samples and len({y for y, margin in pairs if margin <= 1}) < 2:
            yield Flaw(
                ("weights",),
                Message(
                    "a class has no sample with y·f(x) ≤ 1, and so no support vector; "
                    "scale w and b, and write fractions such as 2/3"
                ),
            )

    def _flaws_without_labels(self) -> Iterator[Flaw]:
        keys = [key for key in _NEED_LABELS if getattr(self, key) is not None]
        for key in keys + ["gram"] * (self.own_gram != "kernel"):
            yield Flaw((key,), Message("it needs the classes of the samples; add 'labels'"))

    def _machine_flaws(self, labels: list[str]) -> Iterator[Flaw]:
        count, support = len(self.samples), self.given_support
        for key, given in (("labels", labels), ("multipliers", self.multipliers)):
            if given is not None and len(given) != count:
                yield Flaw(
                    (key,),
                    Message(
                        "there are {count} samples; give {count} {key}, one for each",
                        count=count,
                        key=key,
                    ),
                )
                return
        yield from label_flaws(labels, self.positive, ("labels",))
        key = "multipliers" if self.multipliers else "support_vectors"
        if len(set(support) & set(range(count))) < len(support):
            first, last = self.first_index, self.first_index + count - 1
            yield Flaw(
                (key,),
                Message(
                    "the samples are numbered {first} to {last}; name each at most once",
                    first=first,
                    last=last,
                ),
            )
        elif getattr(self, key) is not None and len({labels[t] for t in support}) < 2:
            yield Flaw(
                (key,), Message("each class has a support vector; give at least one of each")
            )
        if self.bias is not None and not self.multipliers:
            yield Flaw(
                ("bias",),
                Message("it can be given only with 'multipliers' or 'weights'; leave it out"),
            )
        elif self.bias is not None and not (self.is_linear or self.classify):
            yield Flaw(("bias",), Message("with it there is nothing left to find; add 'classify'"))
        if self.method == "geometric" and (self.multipliers or not self.is_linear):
            yield Flaw(
                ("method",), Message("it needs a linear kernel and no multipliers; write dual")
            )
        if self.method == "appended" and (self.multipliers or self.gram == "signed"):
            yield Flaw(
                ("method",),
                Message("it takes no given multipliers and no signed matrix; write dual"),
            )
