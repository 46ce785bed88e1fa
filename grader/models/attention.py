"""Scaled dot-product attention: scores, their softmax, and the weighted sum of the values."""

from collections.abc import Iterator, Mapping, Set
from typing import Annotated, Any, Literal

from grader.engine.expressions import Symbol
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Board, Boards, Tile
from grader.engine.prose import Shown, Statement, Text
from grader.errors import Message
from grader.models.fields import Name, Salvaged, intact, whole
from grader.models.formulas import Formulas, FormulaSpec, Mistake, Numbers, formula_model
from grader.models.model import Area
from grader.models.parts.nested import nested, shape_of, transposed, with_axes
from grader.models.spec import Flaw
from grader.models.variation import Variation

MAX_SIZE = 12
MOST_TOKENS_DRAWN = 6
ROLES = ("Q", "K", "V")

ALGORITHM = """
def projected(rows, W):
    return rows @ W if projection == "xW" else rows @ W.T

def masked_softmax(M):
    return [
        [exp(M[i, j]) / sum(exp(M[i, : i + 1])) if j <= i else 0 for j in range(len(M))]
        for i in range(len(M))
    ]

def masked_row(row):
    return [exp(row[j]) / sum(exp(row[:n])) if j + 1 <= n else 0 for j in range(len(row))]

def by_row_sums(M):
    return M / sum(M, axis=1)[:, None] if has_rows else M / sum(M)

def lower(M):
    return array([[M[i, j] if j <= i else 0 for j in range(len(M))] for i in range(len(M))])

if has_weights:
    Q = projected(x if has_query else X, W_Q)  # query
    K = projected(X, W_K)  # key
    V = projected(X, W_V)  # value
S = Q @ K.T  # score
if scaled:
    Z = S / sqrt(d)  # scaled score
if causal and has_rows:
    A = masked_softmax(Z if scaled else S)  # attention weight
elif causal:
    A = masked_row(Z if scaled else S)  # attention weight
else:
    A = softmax(Z if scaled else S)  # attention weight
O = A @ V  # output
"""

MISTAKES = [
    Mistake(
        "root_left_out",
        Text("the scores were divided by the dimension of a key, and not by its root"),
        "if scaled: Z = S / d",
    ),
    Mistake("not_scaled", Text("the scores were not scaled"), "if scaled: Z = S"),
    Mistake(
        "queries_for_keys",
        Text("the queries and the keys were exchanged"),
        "if is_square: S = K @ Q.T",
    ),
    Mistake(
        "softmax_by_columns",
        Text("the softmax was taken down the columns, and not along the rows"),
        "if has_rows and not causal: A = softmax(Z if scaled else S, axis=0)",
    ),
    Mistake(
        "mask_ignored", Text("the mask was ignored"), "if causal: A = softmax(Z if scaled else S)"
    ),
    Mistake(
        "masked_to_zero",
        Text("the masked scores were set to 0, so they still got some weight"),
        "if causal and has_rows: A = softmax(lower(Z if scaled else S))",
    ),
    Mistake(
        "masked_after_softmax",
        Text("the mask was applied after the softmax, so the weights do not add up to 1"),
        "if causal and has_rows: A = lower(softmax(Z if scaled else S))",
    ),
    Mistake(
        "exponential_left_out",
        Text("the scores were divided by their sum, without the exponential"),
        "if not causal: A = by_row_sums(Z if scaled else S)",
    ),
]

Rows = Annotated[Any, nested(2, MAX_SIZE)]


class AttentionSpec(FormulaSpec):
    Q: Rows | None = None
    """The queries, one in each row, or one query as a list. Give `Q`, `K` and `V`, or else `X`."""
    K: Rows | None = None
    """The keys, one in each row."""
    V: Rows | None = None
    """The values, a row for each key."""
    X: Rows | None = None
    """The tokens of a self-attention, one in each row. Without weights, Q = K = V = X."""
    W_Q: Rows | None = None
    """The weights that make queries from `X`."""
    W_K: Rows | None = None
    """The weights that make keys."""
    W_V: Rows | None = None
    """The weights that make values."""
    projection: Literal["xW", "Wx"] = "xW"
    """Whether a token is a row before the weights (`xW`), or a column after them (`Wx`)."""
    scaled: bool = True
    """Whether the scores are divided by the root of the keys' dimension."""
    causal: bool = False
    """Whether a token attends only to itself and to those before it."""
    query: Annotated[int, whole(1, MAX_SIZE)] | None = None
    """The one row of `X` or `Q` to work out, counted from 1. By default all rows are."""
    tokens: list[Annotated[Name, Salvaged]] | None = None
    """A word for each row of `X`, or for each key."""

    def rows(self, role: str) -> list[list[Number]]:
        """Those that are, or become, the queries, the keys or the values."""
        rows: list[list[Number]] = with_axes(getattr(self, role) if self.X is None else self.X, 2)
        return rows

    def projection_shape(self, role: str) -> tuple[int, ...]:
        """The dimension of a row before its weights, and after them."""
        if self.W_Q is None:
            return (len(self.rows(role)[0]),) * 2
        weights = with_axes(getattr(self, f"W_{role}"), 2)
        return shape_of(transposed(weights) if self.projection == "Wx" else weights)

    @property
    def has_rows(self) -> bool:
        """Whether there are several queries to work out."""
        return len(self.rows("Q")) > 1 and not self.query

    @property
    def even_rows(self) -> int:
        """How many queries have the same score for every key, so that no softmax is needed."""
        queries, keys = self._projected("Q"), self._projected("K")
        asked = [queries[self.query - 1]] if self.query else queries
        return sum(len({_dot(query, key) for key in keys}) == 1 for query in asked)

    def _projected(self, role: str) -> list[list[Number]]:
        if self.W_Q is None:
            return self.rows(role)
        weights = with_axes(getattr(self, f"W_{role}"), 2)
        columns = transposed(weights) if self.projection == "xW" else weights
        return [[_dot(row, column) for column in columns] for row in self.rows(role)]

    def givens(self) -> Mapping[str, Any]:
        queries = self.rows("Q") if self.has_rows else self.rows("Q")[(self.query or 1) - 1]
        found = {"Q": queries, "K": self.rows("K"), "V": self.rows("V"), "X": None}
        if self.W_Q is not None:
            found = {"X": self.rows("K"), "x": queries if self.query else None}
            found |= {f"W_{role}": with_axes(getattr(self, f"W_{role}"), 2) for role in ROLES}
        dimension = self.projection_shape("K")[1] if self.scaled else None
        return found | {"n": self.query if self.causal else None, "d": dimension}

    def choices(self) -> Mapping[str, bool]:
        return {
            "has_weights": self.W_Q is not None,
            "has_query": bool(self.query),
            "has_rows": self.has_rows,
            "is_square": self.has_rows and len(self.rows("Q")) == len(self.rows("K")),
        }

    def optional_cells(self) -> Set[str]:
        """Those that the mask hides."""
        if not self.causal:
            return frozenset()
        count = len(self.rows("K"))
        rows = {self.query: ""} if self.query else {i: f"{i}_" for i in range(1, count)}
        hidden = [f"{row}{j}" for i, row in rows.items() for j in range(i + 1, count + 1)]
        return {name + index for name in "SZA" for index in hidden}

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self):
            return
        given = sum(getattr(self, role) is not None for role in ROLES)
        weights = sum(getattr(self, f"W_{role}") is not None for role in ROLES)
        if given != (len(ROLES) if self.X is None else 0):
            yield Flaw((), Message("give all of Q, K and V, or else X alone"))
        elif weights and (weights < len(ROLES) or self.X is None):
            yield Flaw((), Message("the weights make Q, K and V from X; give X, W_Q, W_K and W_V"))
        else:
            yield from self._flaws_of_shapes()

    def _flaws_of_shapes(self) -> Iterator[Flaw]:
        queries, keys, values = (len(self.rows(role)) for role in ROLES)
        if keys < 2:
            yield Flaw(
                ("K" if self.X is None else "X",),
                Message("give at least two rows, each in brackets"),
            )
        elif values != keys:
            yield Flaw(
                ("V",), Message("give {keys} rows, one for each key, each in brackets", keys=keys)
            )
        for role in ROLES:
            if self.projection_shape(role)[0] != (dimension := len(self.rows(role)[0])):
                lines = Message("rows") if self.projection == "xW" else Message("columns")
                yield Flaw(
                    (f"W_{role}",),
                    Message(
                        "give {dimension} {lines}, or change 'projection'",
                        dimension=dimension,
                        lines=lines,
                    ),
                )
        if len({self.projection_shape(role)[1] for role in "QK"}) > 1:
            yield Flaw(
                (), Message("the queries and the keys differ in dimension; make them equally long")
            )
        if self.causal and queries != keys:
            yield Flaw(("causal",), Message("the mask takes one query for each key; give them all"))
        if self.query and self.query > queries:
            yield Flaw(
                ("query",),
                Message(
                    "the rows are numbered 1 to {queries}; write one of these", queries=queries
                ),
            )
        if self.tokens is not None and len(self.tokens) != keys:
            yield Flaw(("tokens",), Message("give {keys} words, one for each row", keys=keys))


def _dot(first: list[Number], second: list[Number]) -> Number:
    return sum((a * b for a, b in zip(first, second, strict=True)), ZERO)


def statement(spec: AttentionSpec, derived: Statement) -> Statement:
    task = [
        Text("Compute the dot-product attention, without scaling.").stating(
            Text("The scores are not scaled.")
        )
    ]
    if spec.scaled:
        task = [
            Text("Compute the scaled dot-product attention.").stating(
                Text("The scores are scaled.")
            )
        ]
    task.append(Text("Each token, query, key and value is a row.").needed())
    if spec.tokens:
        task.append(Text("The tokens are, in order: {tokens}.", tokens=spec.tokens).needed())
    if spec.query and spec.X is not None:
        task.append(Text("The only query is that of token {number}.", number=spec.query).needed())
    if spec.causal:
        task += [
            Text(
                "Use a causal mask: a token attends only to itself and to those before it."
            ).needed(),
            Text(
                "A masked score counts as −∞, so its weight is 0. You may leave its boxes empty."
            ).needed(),
        ]
    return derived._replace(
        task=task, conventions=[*derived.conventions, *map(Text.for_closed_book, _in_words(spec))]
    )


def _in_words(spec: AttentionSpec) -> Iterator[Text]:
    if spec.X is not None and spec.projection == "xW":
        yield Text("A matrix of weights has a row for each feature of a token.")
    elif spec.X is not None:
        yield Text("A matrix of weights has a column for each feature of a token.")
    if spec.scaled:
        yield Text("{d} is the dimension for the scaling.", d=Symbol("d", key="d"))


def picture(spec: AttentionSpec, before: Numbers, now: Numbers) -> Boards | None:
    weights = with_axes(now["A"], 2)
    if max(shape_of(weights)) > MOST_TOKENS_DRAWN:
        return None
    names = spec.tokens or range(1, len(weights[0]) + 1)
    are_tokens = len(spec.rows("Q")) == len(names)
    rows = [[Tile(), *(Tile([name]) for name in names)]]
    for number, own in enumerate(weights, spec.query or 1):
        tiles = (Tile([Shown(each)], "tinted" if each == max(own) else "plain") for each in own)
        rows.append([Tile([names[number - 1] if are_tokens else number]), *tiles])
    board = Board(Text("Queries in rows, keys in columns"), rows)
    return Boards(Text("The attention weights, with the greatest of each row shaded"), [board])


MODEL = formula_model(
    Formulas(
        algorithm=ALGORITHM,
        mistakes=MISTAKES,
        statement=statement,
        picture=picture,
        summing_to_one=("A",),
    ),
    name="attention",
    title=Text("Attention"),
    spec=AttentionSpec,
    area=Area.DEEP_LEARNING,
    common_names=("self-attention", "transformer", "scaled dot-product attention"),
    variation=Variation(
        columns=("Q", "K", "V", "X"),
        is_sensible=lambda example, variant: variant.even_rows <= example.even_rows,
    ),
)
