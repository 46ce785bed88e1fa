"""The keys of a hidden Markov model."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number, spell
from grader.engine.precision import Precision
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.models.fields import Name, Probability, Salvaged, intact, listing, whole
from grader.models.parts.points import repeated_names
from grader.models.spec import Flaw, Spec

MAX_STATES = 12
MAX_SYMBOLS = 50
MAX_STEPS = 60

Probabilities = list[Annotated[Probability, Salvaged]]
Rows = list[Annotated[Probabilities, Salvaged]]


class HmmSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "t": "t",
        "start": "π",
        "transition": "a",
        "emission": "b",
        "end": "e",
        "observations": "O",
        "alpha": "α",
        "beta": "β",
        "gamma": "γ",
        "delta": "δ",
        "psi": "ψ",
        "state": "q",
        "predicted": "p",
        "total": "Z",
        "belief": "f",
    }

    method: Literal["forward", "backward", "filtering", "smoothing", "viterbi"] = "forward"
    """What is asked. `forward` and `backward` give the probability of the observations, `filtering`
    and `smoothing` that of each state, and `viterbi` the likeliest path."""
    states: Annotated[list[Name], listing(2, MAX_STATES, Message("states"))] | None = None
    """The names of the hidden states. By default they are numbered from 1."""
    start: Annotated[Probabilities, listing(2, MAX_STATES, Message("probabilities"))]
    """The probability of starting in each state."""
    transitions: Rows
    """A row for each state, with the probability of going to each state."""
    symbols_seen: Annotated[list[Name], listing(1, MAX_SYMBOLS, Message("symbols"))]
    """The symbols that can be observed, in the order of the columns of `emissions`."""
    emissions: Rows
    """A row for each state, with the probability of each symbol."""
    observations: Annotated[list[Name], listing(1, MAX_STEPS, Message("observations"))]
    """The symbols that were observed, in order."""
    first_step: Literal["emission", "transition"] = "emission"
    """Whether the starting state emits the first symbol, or a transition comes first."""
    end: Probabilities | None = None
    """The probability of going from each state to an end state, after the last symbol."""
    partial: bool = False
    """Whether probabilities may add up to less than 1, as in a table of only some words."""
    logarithm: Literal["none", "e", "2", "10"] = "none"
    """With `viterbi`, the base of the logarithms that are added instead of multiplying."""
    predict: Annotated[int, whole(0, MAX_STEPS)] = 0
    """With `filtering`, for how many steps after the last observation the state is predicted."""
    ties: Ties = "any"
    """Which of several tied states `viterbi` takes. With `any` each one is right, and the marking
    follows it."""

    @property
    def default_precision(self) -> Precision:
        return Precision(3, significant=self.logarithm == "none")

    @property
    def letters(self) -> Mapping[str, str]:
        """A language's own letters for a neuron's δ and the like do not apply here."""
        return {**self.usual_letters, **self.symbols}

    @cached_property
    def names(self) -> list[str]:
        return self.states or [str(number) for number in range(1, len(self.start) + 1)]

    def emitting_states(self, time: int) -> list[int]:
        """Those that can emit this observation. Times and states count from 0."""
        symbol = self.symbols_seen.index(self.observations[time])
        return [state for state, row in enumerate(self.emissions) if row[symbol]]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        own_keys = type(self).model_fields.keys() - Spec.model_fields.keys()
        if not intact(*(getattr(self, key) for key in own_keys)):
            return
        yield from self._name_flaws()
        yield from self._setting_flaws()
        yield from list(self._shape_flaws()) or self._sum_flaws()

    def _name_flaws(self) -> Iterator[Flaw]:
        yield from repeated_names((("states", i), name) for i, name in enumerate(self.names))
        known = self.symbols_seen
        for index, symbol in enumerate(known):
            if symbol in known[:index]:
                yield Flaw(
                    ("symbols_seen", index),
                    Message("{name} is there twice; remove one", name=quoted(symbol)),
                )
        for index, symbol in enumerate(self.observations):
            if symbol not in known:
                yield Flaw(
                    ("observations", index),
                    Message(
                        "{name} is not in 'symbols_seen'; {remedy}",
                        name=quoted(symbol),
                        remedy=suggestion(symbol, known),
                    ),
                )

    def _setting_flaws(self) -> Iterator[Flaw]:
        if self.predict and self.method != "filtering":
            yield Flaw(
                ("predict",), Message("it applies only to filtering; write method: filtering")
            )
        if self.end and self.method == "filtering":
            yield Flaw(("end",), Message("filtering does not reach an end state; remove the key"))
        if self.logarithm != "none" and self.method != "viterbi":
            yield Flaw(("logarithm",), Message("only viterbi can add logarithms; remove the key"))
        elif self.logarithm != "none":
            rows = (self.start, *self.transitions, *self.emissions, self.end or ())
            if not all(map(all, rows)):
                yield Flaw(
                    ("logarithm",), Message("a probability of 0 has no logarithm; remove the key")
                )

    def _shape_flaws(self) -> Iterator[Flaw]:
        count = len(self.names)
        for key in ("start", "transitions", "emissions", "end"):
            if getattr(self, key) is not None and len(getattr(self, key)) != count:
                yield Flaw(
                    (key,),
                    Message("there are {count} states; give one probability for each", count=count)
                    if key in ("start", "end")
                    else Message("there are {count} states; give one row for each", count=count),
                )
        for key, width, things in (
            ("transitions", count, Message("states")),
            ("emissions", len(self.symbols_seen), Message("symbols")),
        ):
            for index, row in enumerate(getattr(self, key)):
                if len(row) != width:
                    yield Flaw(
                        (key, index),
                        Message(
                            "its length is {count}; "
                            "give one probability for each of the {width} {things}",
                            count=len(row),
                            width=width,
                            things=things,
                        ),
                    )

    def _sum_flaws(self) -> Iterator[Flaw]:
        rows: list[tuple[KeyPath, Sequence[Number]]] = [(("start",), self.start)]
        for index, row in enumerate(self.transitions):
            rows.append((("transitions", index), [*row, self.end[index] if self.end else ZERO]))
        rows += [(("emissions", index), row) for index, row in enumerate(self.emissions)]
        for path, probabilities in rows:
            found = sum(probabilities, ZERO)
            if found > 1 or (found < 1 and not self.partial):
                remedy = (
                    Message("make them add up to 1, or write partial: true")
                    if found < 1
                    else Message("make them add up to 1")
                )
                cause = Message(
                    "these probabilities add up to {number}; {remedy}",
                    number=spell(found),
                    remedy=remedy,
                )
                if self.end and path[0] == "transitions":
                    cause = Message("with 'end' {cause}", cause=cause)
                yield Flaw(path, cause)
