"""Entropy, H = −Σ p·log₂ p, and the gain from a split, with the ways to get them wrong."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import (
    LN,
    LOG2,
    LOG10,
    Call,
    Expr,
    Symbol,
    constant,
    letter,
    total,
)
from grader.engine.prose import Formula, Text
from grader.models.model import WrongRule
from grader.models.parts.trees.growing import GAIN_RATIO, SPLIT_INFORMATION, G

P = letter(Symbol("p"))
BRANCH_SHARE = letter(Symbol("n", "v")) / letter(Symbol("n"))


def shares_of(counts: Sequence[int]) -> list[Expr]:
    """Without those that are 0."""
    return [constant(count) / constant(sum(counts)) for count in counts if count]


def entropy_by_ln(counts: Sequence[int]) -> Expr:
    """Many calculators have no key for log₂."""
    return total(-(p * (Call(LN, p) / Call(LN, constant(2)))) for p in shares_of(counts))


class GainFormulas:
    """A procedure that rates splits. A wrong rule replaces one of these methods."""

    def entropy(self, counts: Sequence[int]) -> Expr:
        return total(map(self.information, shares_of(counts)))

    def information(self, share: Expr) -> Expr:
        """One term of an entropy."""
        return -(share * self.logarithm(share))

    def logarithm(self, share: Expr) -> Expr:
        return Call(LOG2, share)

    def weight(self, size: int, sizes: Sequence[int]) -> Expr:
        """Of one branch among these."""
        return constant(size) / constant(sum(sizes))

    def gain(self, impurity: Expr, remainder: Expr) -> Expr:
        return impurity - remainder

    def gain_ratio(self, gain: Expr, split_information: Expr) -> Expr:
        return gain / split_information


def entropy_convention(symbol: Symbol) -> Text:
    entropy = Formula(symbol, "=", "−", "∑", P * GainFormulas().logarithm(P))
    return Text("Entropy: {formula}, over the shares of the classes.", formula=entropy).examined(
        Text("Entropy is measured in bits.")
    )


def ratio_convention() -> Text:
    formulas, information = GainFormulas(), letter(SPLIT_INFORMATION)
    term = BRANCH_SHARE * formulas.logarithm(BRANCH_SHARE)
    return Text(
        "Gain ratio: {ratio}, where {information}.",
        ratio=Formula(letter(GAIN_RATIO), "=", formulas.gain_ratio(letter(G), information)),
        information=Formula(information, "=", "−", "∑", term),
    )


def wrong_entropies() -> Iterator[WrongRule]:
    other_base = Text("the logarithm was not taken to the base 2")
    for function in (LN, LOG10):
        logarithm = {"logarithm": lambda self, share, function=function: Call(function, share)}
        yield WrongRule("other_logarithm", "entropy", other_base, logarithm)
    yield WrongRule(
        "entropy_sign",
        "entropy",
        Text("the entropy's minus sign was left out"),
        {"information": lambda self, share: share * self.logarithm(share)},
    )


EQUAL_WEIGHTS = {"weight": lambda self, size, sizes: constant(1) / constant(sum(map(bool, sizes)))}
REMAINDER_AS_GAIN = {"gain": lambda self, impurity, remainder: remainder}
