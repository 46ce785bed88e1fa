"""Random formulas of a wanted shape, over the whole language. Each rests on a given."""

from contextlib import contextmanager
from itertools import product
from string import ascii_lowercase

import numpy as np

HELPERS = {
    "act": "def act(z): return 1 / (1 + exp(-z))",
    "mix": "def mix(z, u): return 0.5 * act(z) - u * z",
    "size": "def size(z): return sum(z ** 2)",
}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
TOTAL_FUNCTIONS = ("abs", "sin", "cos", "tanh", "sign", "floor", "ceil", "sigmoid", "relu")
POSITIVE_FUNCTIONS = ("sqrt", "log", "log2", "log10")


class Formulas:
    """Makes up a given wherever it needs one. The dictionaries have the names that it may use."""

    def __init__(self, random):
        self.random = random
        self.given = {}
        self.numbers = {}  # each with its shape
        self.truths = {}  # each with its shape
        self.positions = {}  # each with its shape, and the length that it points into
        self.lists = {}  # each with the shape that it has as an array
        self.counters = {}  # each with a number that it stays below
        self._words = map("".join, product(ascii_lowercase, repeat=2))

    def pick(self, *options):
        return self.random.choice(options)

    def chance(self, probability):
        return self.random.random() < probability

    def size(self):
        return self.pick(1, 2, 2, 2, 3, 3)

    def shape(self):
        return tuple(self.size() for _ in range(self.pick(0, 0, 0, 1, 1, 1, 2, 2, 3)))

    def fresh_name(self, initial):
        return initial + next(self._words) + self.pick("", "", "", "1", "_hat")

    def new_given(self, shape, numbers=None):
        scale = self.pick(1, 2, 10)
        if numbers is None:
            numbers = [
                self.random.randint(-3 * scale, 3 * scale) / scale for _ in np.ndindex(shape)
            ]
        name = self.fresh_name("g")
        self.given[name] = np.reshape(numbers, shape).tolist()
        return name

    @contextmanager
    def scope(self):
        """Names that are added within are forgotten afterwards."""
        tables = (self.numbers, self.truths, self.positions, self.lists, self.counters)
        before = [dict(table) for table in tables]
        yield
        for table, earlier in zip(tables, before, strict=True):
            table.clear()
            table.update(earlier)

    def name(self, shape):
        known = [name for name, own in self.numbers.items() if own == shape]
        if known and self.chance(0.85):
            return self.pick(*known, known[-1])
        name = self.new_given(shape)
        self.numbers[name] = shape
        return name

    def formula(self, shape, depth):
        if depth <= 0 or len(shape) > 3:
            return self.name(shape)
        makers = [self._arithmetic] * 4 + [self._indexed, self._reduction] * 2
        makers += [self._power, self._function, self._pairwise, self._choice, self._product]
        makers += [self._helper, self._counted, self._selection]
        if shape:
            makers += [self._from_list, self._from_list, self._softmax, self._transposed]
            makers.append(self._sum_of_arrays)
        else:
            makers += [self._of_several, self._comprehension_sum, self._determinant]
        if len(shape) == 2:
            makers.append(self._of_matrices)
        return f"({self.pick(*makers)(shape, depth - 1)})"

    def operand(self, shape, depth):
        """One that broadcasts to the shape. It may be a constant."""
        own = shape[self.random.randint(0, len(shape)) :]
        own = tuple(1 if self.chance(0.15) else size for size in own)
        return self._constant(own) if self.chance(0.3) else self.formula(own, depth)

    def comparison(self, shape, depth):
        known = [name for name, own in self.truths.items() if own == shape]
        if known and self.chance(0.4):
            return self.pick(*known)
        if 0 < len(shape) < 3 and self.chance(0.2):
            first, second = self.comparison(shape, 0), self.comparison(shape, 0)
            return self.pick(
                f"({first} * {second})",
                f"maximum({first}, {second})",
                f"where({first}, {second}, {first})",
                f"{first}[::-1]",
                f"{self.comparison(shape[::-1], 0)}.T",
                f"max({self.comparison((2, *shape), 0)}, axis=0)",
            )
        return f"({self.formula(shape, depth)} {self.pick(*COMPARISONS)} {self.operand(shape, 0)})"

    def condition(self, depth):
        first, kind = self.comparison((), depth), self.random.randrange(9)
        if kind < 2:
            return f"({first} {self.pick('and', 'or')} {self.condition(depth - 1)})"
        if kind == 2:
            return f"(not {self.condition(depth - 1)})"
        return f"(-1 < {self.formula((), depth)} <= 2)" if kind == 3 else first

    def position(self, shape, length, depth):
        """A calculated index into an axis of this length."""
        known = [name for name, own in self.positions.items() if own == (shape, length)]
        if known and self.chance(0.7):
            return self.pick(*known)
        array, axis = self._with_axis(shape, length, depth)
        return f"{self.pick('argmin', 'argmax')}({array}{axis})"

    def item(self, length):
        """One index into an axis of this length."""
        counters = [name for name, above in self.counters.items() if above <= length]
        kind = self.random.randrange(8)
        if counters and kind < 4:
            return self.pick("{}", "{}", "{} - 1", "-1 - {}").format(self.pick(*counters))
        if kind == 4:
            return self.position((), length, 0)
        if kind == 5:
            return self.new_given((), self.random.randrange(length))
        return str(self.random.randrange(-length, length))

    def slice(self, size):
        """One that takes `size` entries, and the length of the axis that it needs."""
        return self.pick(
            *[(":", size)] * 3,
            ("::-1", size),
            ("1:", size + 1),
            (":-1", size + 1),
            (f":{size}", size + 1),
            (f"-{size}:", size + 1),
            ("::2", 2 * size - 1),
        )

    def as_list(self, shape, depth):
        """A Python list, which is not an array."""
        known = [name for name, own in self.lists.items() if own == shape]
        length, inner, kind = shape[0], shape[1:], self.random.randrange(7)
        if known and self.chance(0.5):
            return self.pick(*known)
        if kind == 0:
            return f"[{', '.join(self.formula(inner, depth) for _ in range(length))}]"
        if kind == 1:
            return f"([{self.formula(inner, depth)}] * {length})"
        if kind == 2 and length > 1:
            return f"({self.as_list((length - 1, *inner), 0)} + {self.as_list((1, *inner), 0)})"
        with self.scope():
            header = self.header(length, 0)
            return f"[{self.formula(inner, depth)} {header}]"

    def header(self, turns, depth):
        """The words `for … in …`. Its variables are known from here on."""
        counter, first, second = (self.fresh_name(initial) for initial in "iuu")
        shapes = self.shape()[:1], self.shape()[:1]
        kind = self.random.randrange(7)
        if kind < 3:
            forms = (f"{turns}", f"{turns - 1}, -1, -1", f"len({self.name((turns,))})")
            self.counters[counter] = turns
            bound = self.new_given((), turns) if self.chance(0.2) else forms[kind]
            return f"for {counter} in range({bound})"
        rows = self.formula((turns, *shapes[0]), depth)
        others = self.name((turns, *shapes[1])) if kind > 4 else ""
        self.numbers[first] = shapes[0]
        if kind > 4:
            self.numbers[second] = shapes[1]
        start = self.pick(0, 0, 1)
        if kind in (4, 6):
            self.counters[counter] = turns + start
        return {
            3: f"for {first} in {rows}",
            4: f"for {counter}, {first} in enumerate({rows}{', 1' * start})",
            5: f"for {first}, {second} in zip({rows}, {others})",
            6: f"for {counter}, ({first}, {second}) in enumerate(zip({rows}, {others}), {start})",
        }[kind]

    def _constant(self, shape):
        if not shape:
            numbers = ("0", "1", "2", "(-1)", "0.5", "0.25", "pi", "sqrt(2)", "(1 / 4)", "2 ** -1")
            return self.pick(*numbers, *self.counters, f"len({self.name((2,))})")
        options = [f"zeros({shape})", f"ones({shape})"]
        if len(shape) == 1:
            options += [f"array(range({shape[0]}))", f"array(range(1, {2 * shape[0]}, 2))"]
        if shape == shape[:1] * 2:
            options += [f"eye({shape[0]})"] * 3
        return self.pick(*options)

    def _with_axis(self, shape, length, depth):
        """An array that has this shape once an axis is reduced, and the argument that names it."""
        axis = self.random.randint(0, len(shape))
        array = self.formula((*shape[:axis], length, *shape[axis:]), depth)
        named = f", axis={self.pick(axis, axis - len(shape) - 1)}"
        return array, named if shape or self.chance(0.2) else ""

    def _arithmetic(self, shape, depth):
        sides = [self.formula(shape, depth), self.operand(shape, depth)]
        self.random.shuffle(sides)
        sign = self.pick(*"++--**/")
        if sign == "/" and self.chance(0.9):
            sides[1] = f"(abs({sides[1]}) + 1)"
        return f"{self.pick('', '', '', '', '-', '+')}{sides[0]} {sign} {sides[1]}"

    def _power(self, shape, depth):
        base = self.formula(shape, depth)
        return self.pick(
            f"{base} ** {self.pick(0, 1, 2, 2, 3)}",
            f"(abs({base}) + 0.5) ** {self.pick(-1, -2, 0.5, 1.5, *self.counters)}",
            f"2 ** tanh({base})",
        )

    def _function(self, shape, depth):
        argument = self.formula(shape, depth)
        name = self.pick(*TOTAL_FUNCTIONS, *POSITIVE_FUNCTIONS, "exp")
        if name in POSITIVE_FUNCTIONS:
            argument = f"abs({argument}) + 0.5"
        return f"{name}(-abs({argument}))" if name == "exp" else f"{name}({argument})"

    def _pairwise(self, shape, depth):
        name = self.pick("maximum", "minimum")
        return f"{name}({self.formula(shape, depth)}, {self.operand(shape, depth)})"

    def _choice(self, shape, depth):
        if self.chance(0.5):
            sides = f"{self.operand(shape, depth)}, {self.operand(shape, 0)}"
            return f"where({self.comparison(shape, depth)}, {sides})"
        first, second = self.formula(shape, depth), self.formula(shape, 0)
        return f"{first} if {self.condition(0)} else {second}"

    def _counted(self, shape, depth):
        """A condition or a position, used as a number."""
        kind = self.random.randrange(3)
        if kind == 0:
            return f"{self.comparison(shape, depth)} * {self.formula(shape, 0)}"
        if kind == 1:
            return f"0.5 * {self.position(shape, self.size(), depth)}"
        return f"{self.pick('sum', 'mean')}({self.comparison((2, *shape), 0)}, axis=0)"

    def _reduction(self, shape, depth):
        name = self.pick("sum", "prod", "mean", "var", "std", "min", "max", "norm")
        length = self.size()
        array, axis = self._with_axis(shape, length, depth)
        if not shape and self.chance(0.3):
            return f"{name}({self.formula((2, 2), depth)})"
        if name in ("var", "std") and length > 1:
            axis += self.pick("", ", ddof=0", ", ddof=1")
        if name == "norm":
            axis += self.pick("", ", ord=1", ", ord=2")
        return f"{name}({array}{axis})"

    def _selection(self, shape, depth):
        length = self.pick(2, 3)
        chosen = f"{self.formula((length, *shape), depth)}[{self.comparison((length,), 0)}]"
        name = self.pick("sum", "sum", "sum", "prod", "mean", "max", "norm", "var")
        return f"len({chosen})" if not shape and self.chance(0.2) else f"{name}({chosen}, axis=0)"

    def _product(self, shape, depth):
        inner, split = self.size(), self.random.randint(0, len(shape))
        left, right = (*shape[:split], inner), (inner, *shape[split:])
        if len(shape) > 1:
            left, right = (*shape[:-1], inner), (inner, shape[-1])
        first, second = self.formula(left, depth), self.formula(right, depth)
        if len(shape) == 3 and self.chance(0.5):
            return f"{first} @ {self.name((shape[0], *right))}"
        return self.pick(f"{first} @ {second}", f"dot({first}, {second})")

    def _of_matrices(self, shape, depth):
        if shape[0] == shape[1] and self.chance(0.5):
            return f"inv({self.formula(shape, depth)} + 4 * eye({shape[0]}))"
        return f"outer({self.formula(shape[:1], depth)}, {self.formula(shape[1:], depth)})"

    def _determinant(self, _, depth):
        return f"det({self.formula((self.size(),) * 2, depth)})"

    def _softmax(self, shape, depth):
        axis = self.pick("", f", axis={self.random.randrange(len(shape))}")
        return f"softmax({self.formula(shape, depth)}{axis})"

    def _transposed(self, shape, depth):
        return f"{self.formula(shape[::-1], depth)}.T"

    def _from_list(self, shape, depth):
        return f"array({self.as_list(shape, depth)})"

    def _of_several(self, _, depth):
        others = [self.operand((), 0) for _ in range(self.pick(1, 2))]
        return f"{self.pick('min', 'max')}({', '.join([self.formula((), depth), *others])})"

    def _comprehension_sum(self, _, depth):
        with self.scope():
            headers = " ".join(self.header(self.size(), 0) for _ in range(self.pick(1, 1, 2)))
            if self.chance(0.4):
                return f"sum([{self.formula((), depth)} {headers} if {self.condition(0)}])"
            name = self.pick("sum", "sum", "max", "min", "prod", "mean")
            return f"{name}({self.formula((), depth)} {headers})"

    def _sum_of_arrays(self, shape, depth):
        with self.scope():
            header = self.header(self.size(), 0)
            return f"sum({self.formula(shape, depth)} {header})"

    def _helper(self, shape, depth):
        if not shape and self.chance(0.4):
            return f"size({self.formula(self.shape(), depth)})"
        if self.chance(0.5):
            return f"act({self.formula(shape, depth)})"
        return f"mix({self.formula(shape, depth)}, {self.pick('', 'u=')}{self.operand(shape, 0)})"

    def _indexed(self, shape, depth):
        if shape and self.chance(0.25):
            length = self.size()
            rows = self.pick(
                str([self.random.randrange(-length, length) for _ in range(shape[0])]),
                self.position(shape[:1], length, 0),
            )
            if len(shape) == 1 and self.chance(0.4):
                return f"{self.formula((shape[0], length), depth)}[range({shape[0]}), {rows}]"
            return f"{self.formula((length, *shape[1:]), depth)}[{rows}]"
        axes = [("None",) if size == 1 and self.chance(0.7) else self.slice(size) for size in shape]
        for _ in range(self.pick(0, 1) if len(shape) > 1 else self.pick(1, 1, 2)):
            length = self.size()
            axes.insert(self.random.randint(0, len(axes)), (self.item(length), length))
        whole = tuple(length for _, *lengths in axes for length in lengths)
        if not whole:
            return self.formula(shape, depth)
        items = [item for item, *_ in axes]
        brackets = "][".join(items) if not shape and self.chance(0.3) else ", ".join(items)
        return f"{self.formula(whole, depth)}[{brackets}]"
