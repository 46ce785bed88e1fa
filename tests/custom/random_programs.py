"""Random algorithms over the whole language, with their givens.

The test must know what is asked without the product's help. So a line that rests on no given has
the comment BOOKKEEPING, and the name of each position begins with POSITION.
"""

import ast
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from tests.custom.random_formulas import HELPERS, Formulas

BOOKKEEPING = "# bookkeeping"
POSITION = "k"
MOST_TURNS = 5


class RandomProgram(NamedTuple):
    text: str
    given: dict


def random_program(seed):
    writer = _Writer(Random(seed))
    writer.block(writer.pick(1, 2, 3, 4))
    writer.line(f"result = {writer.formula((), 1)}")
    body = "\n".join(writer.lines)
    needed = [name for name in HELPERS if f"{name}(" in body or (name == "act" and "mix(" in body)]
    text = "\n".join([*(HELPERS[name] for name in needed), body])
    return RandomProgram(text, {name: each for name, each in writer.given.items() if name in text})


class _Writer(Formulas):
    def __init__(self, random):
        super().__init__(random)
        self.lines = []
        self._indent = self._loops = self._branches = 0

    def line(self, code, comment=""):
        """Python writes it again, with only the brackets that it needs."""
        opening = "if 0: pass\n" if code.startswith("el") else ""
        tidy = ast.unparse(ast.parse(opening + code + " pass" * code.endswith(":"))).split("\n")
        self.lines.append(f"{'    ' * self._indent}{tidy[2 * bool(opening)]}  {comment}".rstrip())

    def block(self, length):
        for _ in range(length):
            makers = [self._new_value, self._update, self._entries] * 3
            makers += [self._several, self._decision, self._position, self._list]
            if self._indent < 3:
                makers += [self._if, self._if, self._both_arms]
            if self._indent < 3 and self._loops < 3:
                makers += [self._for, self._for, self._accumulation, self._table, self._while]
                makers.append(self._for_uneven)
                if not self._branches:  # or its zeros, which are no positions, would be asked for
                    makers.append(self._assignments_by_position)
            self.pick(*makers)()

    @contextmanager
    def _under(self, header, *, loops=0, branches=0):
        self.line(f"{header}:")
        self._indent += 1
        self._loops += loops
        self._branches += branches
        with self.scope():
            yield
        self._indent -= 1
        self._loops -= loops
        self._branches -= branches

    def _depth(self):
        return self.pick(0, 1, 1, 1, 2, 2, 3 - self._loops)

    def _new_name(self, initial="v"):
        return self.fresh_name("_" * self.chance(0.15) + initial)

    def _bookkeeping(self, code):
        """Under a branch even a count rests on the givens."""
        self.line(code, "" if self._branches else BOOKKEEPING)

    def _changeable(self, shape):
        """Not a loop's variable, which in numpy is a view of the array that it comes from."""
        name = self.name(shape)
        return self._changeable(shape) if name.startswith("u") else name

    def _new_value(self):
        name, shape = self._new_name(), self.shape()
        self.line(f"{name} = {self.formula(shape, self._depth())}", self.pick("", "# a caption"))
        self.numbers[name] = shape

    def _update(self):
        shape = self.shape()
        name = self._changeable(shape)
        if self.chance(0.5):
            self.line(f"{name} {self.pick(*'+-*')}= {self.formula(shape, self._depth())}")
        else:
            own = self.pick(f"{name} /= 2", f"{name} **= 2", f"{name} = relu({name})")
            self.line(self.pick(own, f"{name} = {self.formula(shape, self._depth())}"))

    def _entries(self):
        length, rest = self.pick(2, 3), self.shape()[:1]
        whole, kind = (length, *rest), self.random.randrange(7)
        index, shape = self.item(length), rest
        if kind == 0:
            index, length = self.slice(2)
            whole, shape = (length, *rest), (2, *rest)
        elif kind == 1:
            index, shape = self.comparison(self.pick(whole, whole[:1]), 0), None
        elif kind == 2:
            index, shape = str(self.random.sample(range(length), 2)), (2, *rest)
        elif kind == 3 and rest:
            index, shape = f":, {self.item(*rest)}", (length,)
        elif kind == 4 and rest:
            index, shape = index + self.pick(", ", "][") + self.item(*rest), ()
        value = self.formula(self.pick((), shape or (), shape or ()), self._depth())
        self.line(f"{self._changeable(whole)}[{index}] {self.pick('=', '=', '+=', '*=')} {value}")

    def _several(self):
        shape, kind = self.shape()[:2], self.random.randrange(4)
        first, second = self._new_name(), self._new_name()
        if kind == 0:
            self.line(f"{first}, {second} = {self.formula((2, *shape), self._depth())}")
        elif kind == 1:
            self.line(f"{first} = {second} = {self.formula(shape, 1)}")
        elif kind == 2:
            first = self._changeable(shape)
            self.line(f"{first}, {second} = {self.formula(shape, 1)}, {first}")
        else:
            name = self._changeable((2, *shape))
            self.line(f"{name}[0], {name}[1] = {name}[1], {name}[0] + 1")
            return
        self.numbers |= {first: shape, second: shape}

    def _decision(self):
        name, shape, kind = self._new_name(), self.shape()[:2], self.random.randrange(6)
        if kind < 2:
            self.line(f"{name} = {self.comparison(shape, 1) if shape else self.condition(1)}")
            self.truths[name] = shape
            return
        if kind == 2:
            formula = f"sign({self.formula(shape, 1)})"
        elif kind == 3:
            formula = f"{self.position(shape, self.size(), 1)} + 1"
        elif shape:
            formula = f"where({self.comparison(shape, 1)}, 1, -1)"
        else:
            otherwise = self.pick("0", f"(0 if {self.condition(0)} else -1)")
            formula = f"1 if {self.condition(1)} else {otherwise}"
        self.line(f"{name} = {formula}")
        self.numbers[name] = shape

    def _position(self):
        name, shape, length = self._new_name(POSITION), self.shape()[:1], self.pick(2, 3)
        if self.chance(0.2):
            self.line(
                f"{name}, {self._new_name(POSITION)} = {self.position((2, *shape), length, 0)}"
            )
        else:
            self.line(f"{name} = {self.position(shape, length, 1)}")
        self.positions[name] = shape, length

    def _list(self):
        name, shape = self._new_name(), (self.size(), *self.shape()[:1])
        self.line(f"{name} = {self.as_list(shape, 1)}")
        self.lists[name] = shape

    def _if(self):
        is_counted = bool(self.counters) and self.chance(0.3)
        test = f"{self.pick(*self.counters)} > 0" if is_counted else self.condition(1)
        with self._under(f"if {test}", branches=not is_counted):
            self.block(self.pick(1, 1, 2))
        if not is_counted and self.chance(0.3):
            with self._under(f"elif {self.condition(0)}", branches=1):
                self._update()
        if self.chance(0.4):
            with self._under("else", branches=not is_counted):
                self.pick(self._update, self._entries, self._new_value)()

    def _both_arms(self):
        name, shape = self._new_name(), self.shape()[:1]
        for header in (f"if {self.condition(1)}", "else"):
            with self._under(header, branches=1):
                is_level = not shape and self.chance(0.5)
                self.line(f"{name} = {self.pick(0, 1, -1) if is_level else self.formula(shape, 1)}")
        self.numbers[name] = shape

    def _break(self):
        with self._under(f"if {self.condition(0)}", branches=1):
            self.block(self.pick(0, 0, 1))
            self.line("break")

    def _for(self):
        with self.scope(), self._under(self.header(self.size(), self.pick(0, 1)), loops=1):
            self.block(self.pick(1, 2))
            if self.chance(0.3):
                self._break()
                self.block(self.pick(0, 0, 1))

    def _for_uneven(self):
        """A loop whose length an outer counter sets, or a condition."""
        name = self.fresh_name("u")
        is_counted = bool(self.counters) and self.chance(0.5)
        taken = f":{self.pick(*self.counters)}" if is_counted else self.comparison((3,), 0)
        with self._under(f"for {name} in {self.name((3,))}[{taken}]", loops=1):
            self.numbers[name] = ()
            self.block(1)

    def _assignments_by_position(self):
        name, counter = self._new_name(POSITION), self.fresh_name("i")
        self._bookkeeping(f"{name} = zeros(2)")
        with self._under(f"for {counter} in range(2)", loops=1):
            self.counters[counter] = 2
            self.line(f"{name}[{counter}] = {self.position((), 3, 1)}")
        self.positions[name] = (2,), 3

    def _accumulation(self):
        name = self._new_name()
        self._bookkeeping(f"{name} = 0")
        with self.scope(), self._under(self.header(self.size(), 0), loops=1):
            self.block(self.pick(0, 1))
            self.line(f"{name} += {self.formula((), 1)}")
        self.numbers[name] = ()

    def _table(self):
        name, counter, shape = self._new_name(), self.fresh_name("i"), (3, *self.shape()[:1])
        self._bookkeeping(f"{name} = zeros({shape})")
        with self._under(f"for {counter} in range(1, 3)", loops=1):
            self.counters[counter] = 3
            self.line(f"{name}[{counter}] = {name}[{counter} - 1] + {self.formula(shape[1:], 1)}")
        self.numbers[name] = shape

    def _while(self):
        name, kind = self.fresh_name("n"), self.random.randrange(4)
        if kind < 2:
            self._bookkeeping(f"{name} = 0")
            test = f"{name} < 2" + f" and {self.condition(0)}" * kind
            with self._under(f"while {test}", loops=1):
                self.block(1)
                self._bookkeeping(f"{name} += 1")
            return
        self.line(f"{name} = 2 + tanh({self.formula((), 0)})")
        with self._under(f"while {name} > 0.7" if kind == 2 else "while True", loops=1):
            self.block(self.pick(0, 1))
            self.line(f"{name} = {name} / 3")
            if kind == 3:
                with self._under(f"if {name} < 0.7"):
                    self.line("break")
                self.block(self.pick(0, 0, 1))
