"""The kinds of value that a neuron's training records, their symbols and the skills they show."""

from functools import lru_cache

from grader.engine.events import Array, Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.rounds import stop_cell

SKILLS = (
    Skill("sums", Text("Weighted sums"), 40, core=True),
    Skill("outputs", Text("Outputs"), 15),
    Skill("updates", Text("Weight updates"), 30, core=True),
    Skill("checks", Text("Epoch error and stopping"), 15),
)

SUM = Symbol("s", key="s")
OUTPUT = Symbol("y", key="y")
TARGET = Symbol("d", key="target")  # Polish documents use the lecture's y_wzor
RATE = Symbol("η", key="learning_rate")
EPOCH_ERROR = Symbol("ε", key="error")
WEIGHT = Symbol("w", key="w")
STEP = Symbol("n")
BIAS = Symbol("b", key="b")
THRESHOLD = Symbol("θ", key="b")

FIRST_WEIGHT = Kind("first_weight", Text("initial weight"), None, Sort.CHOICE)
UPDATE = Kind("update", Text("weight"), "updates", state=True)
FINAL_WEIGHT = Kind("final_weight", Text("final weight"), "updates", implied=True)

OUTPUT_ALIASES = (
    *("ŷ", "y_hat", "y_out", "y_pred", "out", "o", "output", "prediction", "predicted", "predict"),
    *(
        f"{function}(*)"
        for function in ("f", "φ", "σ", "sign", "sgn", "step", "hardlim", "sigmoid")
    ),
    *("actual output", "activation unit", "wyjście", "odpowiedź", "odpowiedź neuronu", "выход"),
    *("выходе", "выход сети", "keluaran", "hasil aktivasi", "aktivasi"),
)
PRODUCTS = ("wx", "w*x", "w.x", "wTx", "x*w", "wi.xi", "Σwixi", "Σxiwi", "Σwx")
_SUM_ALIASES = (
    *("net", "net input", "score", "y_in", "v", "z", "u", "Σ", "suma", "pobudzenie", "сумма"),
    *(f"{sum}{bias}" for sum in (*PRODUCTS, "sum") for bias in ("", "+b")),
)

S = Cell(
    "s",
    Kind("net_input", Text("weighted sum"), "sums"),
    SUM,
    aliases=_SUM_ALIASES,
)
CHECK_S = Cell(
    "check_s",
    Kind("check_net_input", Text("second-pass sum"), "checks"),
    SUM._replace(mark="′"),
    again="s",
)
ERROR = Cell(
    "error",
    Kind("epoch_error", Text("epoch error"), "checks", is_a_loss=True),
    EPOCH_ERROR,
    aliases=("ε", "eps", "błąd", "ошибка", "total error"),
)
STOP = stop_cell("checks")


def output_cells(sort: Sort) -> tuple[Cell, Cell]:
    """The output in training and in the second pass: a decision, or a number."""
    return (
        Cell("y", Kind("output", Text("output"), "outputs", sort), OUTPUT, OUTPUT_ALIASES),
        Cell(
            "check_y",
            Kind("check_output", Text("second-pass output"), "checks", sort),
            OUTPUT._replace(mark="′"),
            again="y",
        ),
    )


@lru_cache(maxsize=64)
def weight_cells(kind: Kind, inputs: int, offset: Symbol | None) -> tuple[Cell, ...]:
    """w1, w2, … and last, if the neuron has one, b: the bias or the threshold."""
    names = ("weights", "weight", "wagi", "веса", "вектор весов", "bobot")
    array = Array("w", WEIGHT, inputs, bracketed=False, aliases=names, augmented_by="b")
    cells = [
        Cell(f"w{i}", kind, WEIGHT.numbered(i), (f"θ{i}", f"β{i}", f"b{i}"), array=array)
        for i in range(1, inputs + 1)
    ]
    if offset == BIAS:
        cells.append(
            Cell(
                "b",
                kind,
                BIAS,
                ("bias", "w0", "b0", "θ0", "β0", "θ", "theta", "смещение", "wartość progowa"),
            )
        )
    elif offset:
        cells.append(Cell("b", kind, THRESHOLD, ("θ", "theta", "threshold", "w0", "próg", "порог")))
    return tuple(cells)
