"""The keys of AdaBoost, and the weak classifiers that they give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, NamedTuple

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number, spell
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, some, suggestion, too_many
from grader.models.fields import Exact, Name, Positive, Section, intact, listing, whole
from grader.models.parts.points import MAX_INPUTS, Points, each_point, repeated_names, size_flaws
from grader.models.parts.two_classes import label_flaws, positive_label
from grader.models.spec import Flaw, Spec

MOST_SAMPLES = 100
MOST_CLASSIFIERS = 200
MOST_ROUNDS = 20
USUAL_ROUNDS = 3

_Names = Annotated[list[Name], listing(2, MOST_SAMPLES, Message("entries, one for each sample"))]


class Classifier(Section):
    name: Name | None = None
    """The classifier's name. By default it is its number."""
    feature: Annotated[int, whole(1, MAX_INPUTS)] = 1
    """For a stump: the input that it tests, counted from 1."""
    threshold: Exact | None = None
    """For a stump: the number with which that input is compared."""
    below: Name | None = None
    """For a stump: the class up to and including the threshold. Above it is the other one."""
    outputs: _Names | None = None
    """In place of a stump: the class that it gives each sample."""
    misclassifies: list[Name] | None = None
    """In place of a stump: the samples that it gets wrong, by their names or numbers."""


class Stump(NamedTuple):
    """It says `sign`, which is 1 or −1, up to the threshold, and the opposite above it."""

    axis: int
    threshold: Number
    sign: int

    def at(self, x: Sequence[Number]) -> int:
        return self.sign if x[self.axis] <= self.threshold else -self.sign


class Weak(NamedTuple):
    """`wrong` has the positions of the samples that it misclassifies."""

    name: str
    wrong: frozenset[int]
    stump: Stump | None = None


class AdaBoostSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **{letter: letter for letter in "xytjwuhfZ"},
        "error": "ε",
        "alpha": "α",
        "training_error": "E",
    }

    x: Points | None = None
    """The samples, which stumps need. On one axis they may be plain numbers."""
    y: _Names | None = None
    """The class of each sample, as ±1, as 1 and 0, or as words."""
    positive: Name | None = None
    """The class that counts as +1. By default it is one such as 1 or yes."""
    names: _Names | None = None
    """The names of the samples. By default they are numbered."""
    count: Annotated[int, whole(2, MOST_SAMPLES)] | None = None
    """How many samples there are, if no other key shows it."""
    weights: Annotated[list[Positive], listing(2, MOST_SAMPLES, Message("weights"))] | None = None
    """The initial weights, which add up to 1. By default they are equal."""
    classifiers: (
        Annotated[list[Classifier], listing(1, MOST_CLASSIFIERS, Message("classifiers"))] | None
    ) = None
    """The weak classifiers. By default they are the stumps on `x`, each in both directions."""
    cuts: Literal["class_changes", "midpoints"] = "class_changes"
    """Where the default stumps cut. That is midway between neighbouring values, either only
    where the class changes or everywhere."""
    choose: Literal["least_error", "farthest_from_half", "in_order"] = "least_error"
    """Which classifier a round takes."""
    rounds: Annotated[int, whole(1, MOST_ROUNDS)] | None = None
    """How many rounds to run. By default there are 3, but no more than classifiers. With
    `in_order` there is one for each classifier."""
    alpha: Literal["half_log", "log"] = "half_log"
    """Whether a classifier's vote α is ½·ln((1 − ε)/ε), or that without the ½."""
    update: Literal["both", "wrong_only", "right_only"] | None = None
    """Whose weights change before they are normalised. The default is `both` with `half_log`, and
    `wrong_only` with `log`."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""
    training_error: bool = False
    """Whether to ask for the final vote on each sample, and the share that it gets wrong."""
    classify: Points | None = None
    """The points to classify by the final vote of the stumps."""

    @property
    def size(self) -> int:
        """How many samples there are."""
        return next(iter(self._sizes().values()))

    @property
    def sample_names(self) -> list[str]:
        return self.names or [str(t + self.first_index) for t in range(self.size)]

    @cached_property
    def classes(self) -> list[str]:
        """The positive class, and then the other."""
        first = positive_label(self.y or (), self.positive)
        return sorted(dict.fromkeys(self.y or ()), key=lambda name: name != first)

    @cached_property
    def signs(self) -> list[int]:
        return list(map(self._sign_of, self.y or ()))

    @property
    def round_count(self) -> int:
        most = len(self.weak)
        return self.rounds or (most if self.choose == "in_order" else min(most, USUAL_ROUNDS))

    @property
    def has_a_choice(self) -> bool:
        return self.choose != "in_order" and len(self.weak) > 1

    @property
    def has_numbered_classifiers(self) -> bool:
        return all(each.name == str(j) for j, each in enumerate(self.weak, 1))

    @property
    def updating(self) -> str:
        return self.update or ("both" if self.alpha == "half_log" else "wrong_only")

    @cached_property
    def weak(self) -> list[Weak]:
        if self.classifiers is None:
            stumps = enumerate(self._all_stumps(), 1)
            return [self._of_stump(str(number), stump) for number, stump in stumps]
        numbered = enumerate(self.classifiers, 1)
        return [self._as_weak(own.name or str(number), own) for number, own in numbered]

    def _sign_of(self, label: str | None) -> int:
        return 1 if label == self.classes[0] else -1

    def _as_weak(self, name: str, own: Classifier) -> Weak:
        if own.threshold is not None:
            stump = Stump(own.feature - 1, own.threshold, self._sign_of(own.below))
            return self._of_stump(name, stump)
        if own.outputs is not None:
            return Weak(name, self._wrong_among(list(map(self._sign_of, own.outputs))))
        return Weak(name, frozenset(map(self.sample_names.index, own.misclassifies or ())))

    def _of_stump(self, name: str, stump: Stump) -> Weak:
        return Weak(name, self._wrong_among(list(map(stump.at, self.x or ()))), stump)

    def _wrong_among(self, outputs: Sequence[int]) -> frozenset[int]:
        return frozenset(t for t, sign in enumerate(self.signs) if outputs[t] != sign)

    def _all_stumps(self) -> Iterator[Stump]:
        for axis, column in enumerate(zip(*self.x or (), strict=True)):
            signs: dict[Number, set[int]] = defaultdict(set)
            for value, sign in zip(column, self.signs, strict=True):
                signs[value].add(sign)
            for low, high in pairwise(sorted(signs)):
                if self.cuts == "midpoints" or len(signs[low] | signs[high]) > 1:
                    yield from (Stump(axis, (low + high) / 2, sign) for sign in (1, -1))

    def _sizes(self) -> dict[str, int]:
        lists = {key: getattr(self, key) for key in ("x", "y", "names", "weights")}
        sizes = {key: len(own) for key, own in lists.items() if own}
        return sizes | ({"count": self.count} if self.count else {})

    def flaws(self) -> Iterator[Flaw]:
        """Each group of checks relies on those before it."""
        yield from super().flaws()
        if not intact(*(getattr(self, key) for key in _OWN_KEYS)):
            return
        for check in (self._sample_flaws, self._classifier_flaws, self._task_flaws):
            if found := list(check()):
                yield from found
                return

    def _sample_flaws(self) -> Iterator[Flaw]:
        if not self._sizes() or (self.classifiers is None and not (self.x and self.y)):
            yield Flaw((), Message("give 'x' and 'y', or 'classifiers' and the samples' 'count'"))
            return
        if self.size > MOST_SAMPLES:
            yield Flaw(("x",), too_many(MOST_SAMPLES, Message("samples")))
        for key, size in self._sizes().items():
            if size != self.size:
                yield Flaw(
                    (key,),
                    Message(
                        "it is for {size} samples; make it for all {count}",
                        size=size,
                        count=self.size,
                    ),
                )
        yield from size_flaws([*each_point(self.x, "x"), *each_point(self.classify, "classify")])
        yield from repeated_names((("names", t), name) for t, name in enumerate(self.names or ()))
        if self.y:
            yield from label_flaws(self.y, self.positive, ("y",))
            yield from repeated_names((("y",), name) for name in self.classes)
        if self.weights and (whole_weight := sum(self.weights)) != 1:
            yield Flaw(
                ("weights",),
                Message("they add up to {number}; make it 1", number=spell(Number(whole_weight))),
            )

    def _classifier_flaws(self) -> Iterator[Flaw]:
        listed = list(enumerate(self.classifiers or ()))
        yield from repeated_names((("classifiers", j), c.name or str(j + 1)) for j, c in listed)
        for j, own in listed:
            path = ("classifiers", j)
            forms = [own.threshold, own.outputs, own.misclassifies]
            if sum(form is not None for form in forms) != 1:
                yield Flaw(path, Message("give one of 'threshold', 'outputs' and 'misclassifies'"))
            elif own.misclassifies is not None:
                yield from _unknown(own.misclassifies, self.sample_names, path, Message("sample"))
                yield from repeated_names((path, name) for name in own.misclassifies)
            elif not self.y:
                yield Flaw(path, Message("it needs the samples' classes; give 'y'"))
            elif own.outputs is not None:
                yield from _unknown(own.outputs, self.classes, path, Message("class"))
                if len(own.outputs) != self.size:
                    yield Flaw(
                        (*path, "outputs"),
                        Message("give {count}, one for each sample", count=self.size),
                    )
            elif not self.x or own.feature > len(self.x[0]):
                yield Flaw(
                    path,
                    Message(
                        "it tests input {feature}, which 'x' does not give; add it",
                        feature=own.feature,
                    ),
                )
            elif own.below is None:
                yield Flaw(
                    path,
                    Message(
                        "add 'below', with one of the classes {names}", names=some(self.classes)
                    ),
                )
            else:
                yield from _unknown([own.below], self.classes, path, Message("class"))

    def _task_flaws(self) -> Iterator[Flaw]:
        if not self.weak:
            yield Flaw(("x",), Message("all the samples are at one point; move some"))
        if len(self.weak) > MOST_CLASSIFIERS:
            yield Flaw(
                ("x",),
                Message("there are over {most} stumps; list 'classifiers'", most=MOST_CLASSIFIERS),
            )
        if self.choose == "in_order" and not self.classifiers:
            yield Flaw(("choose",), Message("in_order takes a list of 'classifiers'; add it"))
        elif not self.has_a_choice and self.round_count > len(self.weak):
            yield Flaw(
                ("rounds",),
                Message("write at most {count}, one for each classifier", count=len(self.weak)),
            )
        if self.training_error and not self.y:
            yield Flaw(("training_error",), Message("it needs the samples' classes; give 'y'"))
        if self.classify and not all(each.stump for each in self.weak):
            yield Flaw(
                ("classify",), Message("only stumps can classify new points; give each a threshold")
            )


_OWN_KEYS = AdaBoostSpec.model_fields.keys() - Spec.model_fields.keys()


def _unknown(
    names: Sequence[str], known: Sequence[str], path: KeyPath, what: Message
) -> Iterator[Flaw]:
    for name in dict.fromkeys(names):
        if name not in known:
            remedy = suggestion(name, known)
            yield Flaw(
                path,
                Message(
                    "there is no {what} {name}; {remedy}",
                    what=what,
                    name=quoted(name),
                    remedy=remedy,
                ),
            )
