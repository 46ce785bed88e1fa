"""The forward pass of a recurrent network: a plain cell, an LSTM or a GRU."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol
from grader.engine.pictures import Edge, Graph, Node
from grader.engine.prose import Instruction, Statement, Text
from grader.models.formulas import Formulas, Mistake, formula_model
from grader.models.model import Area
from grader.models.parts import usual_names
from grader.models.rnn.spec import RnnSpec
from grader.models.variation import Variation

MOST_STEPS_DRAWN = 5
ASIDE = 0.3  # of a step's width: how far its input and its output are drawn from its state

ALGORITHM = """
def of_input(A, v):
    return A * v if has_one_input else A @ v

def of_state(A, v):
    return A * v if has_one_unit else A @ v

def weighted(A, u, B, v, bias):
    return of_input(A, u) + of_state(B, v) + bias if has_bias else of_input(A, u) + of_state(B, v)

def squash(s):
    return (
        tanh(s) if activation == "tanh"
        else sigmoid(s) if activation == "sigmoid"
        else relu(s) if activation == "relu"
        else s
    )

def with_reset(gate, v):
    return (
        weighted(W_g, x, U_g, gate * v, b_g) if reset_gate == "before_weights"
        else of_input(W_g, x) + gate * of_state(U_g, v) + b_g if has_bias
        else of_input(W_g, x) + gate * of_state(U_g, v)
    )

def mixed(z, old, new):
    return (1 - z) * old + z * new if update_gate == "takes_new" else z * old + (1 - z) * new

def read_out(v):
    return of_state(V, v) + b_y if has_output_bias else of_state(V, v)

def output(s):
    return (
        softmax(s) if output_activation == "softmax"
        else tanh(s) if output_activation == "tanh"
        else sigmoid(s) if output_activation == "sigmoid"
        else relu(s) if output_activation == "relu"
        else s
    )

for t, x in enumerate(X, 1):
    if cell == "plain" and activation == "linear":
        h = weighted(W, x, U, h, b)  # hidden state
    elif cell == "plain":
        s = weighted(W, x, U, h, b)  # weighted sum
        h = squash(s)                # hidden state
    elif cell == "lstm":
        f = sigmoid(weighted(W_f, x, U_f, h, b_f))  # forget gate
        i = sigmoid(weighted(W_i, x, U_i, h, b_i))  # input gate
        g = squash(weighted(W_g, x, U_g, h, b_g))   # candidate
        o = sigmoid(weighted(W_o, x, U_o, h, b_o))  # output gate
        c = f * c + i * g  # cell state
        h = o * squash(c)  # hidden state
    else:
        z = sigmoid(weighted(W_z, x, U_z, h, b_z))      # update gate
        r = sigmoid(weighted(W_r, x, U_r, h, b_r))      # reset gate
        g = squash(with_reset(r, h))                    # candidate
        h = mixed(z, h, g)  # hidden state
    if has_outputs and outputs == "each":
        y = output(read_out(h))  # output
if has_outputs and outputs == "last":
    y = output(read_out(h))  # output
"""

MISTAKES = [
    Mistake(
        "weights_transposed",
        Text("the columns of the recurrent weights were used in place of their rows"),
        """
if cell == "plain" and activation != "linear" and not has_one_unit:
    s = weighted(W, x, U.T, h, b)
""",
    ),
    Mistake(
        "sigmoid_for_tanh",
        Text("the sigmoid was used in place of tanh"),
        """
if cell == "plain" and activation == "tanh":
    h = sigmoid(s)
elif activation == "tanh":
    g = sigmoid(weighted(W_g, x, U_g, h, b_g) if cell == "lstm" else with_reset(r, h))
""",
    ),
    Mistake(
        "cell_not_activated",
        Text("the cell state went into the hidden state without its activation"),
        'if cell == "lstm" and activation != "linear": h = o * c',
    ),
    Mistake(
        "gates_exchanged",
        Text("the forget gate and the input gate were exchanged"),
        'if cell == "lstm": c = i * c + f * g',
    ),
    Mistake(
        "reset_left_out",
        Text("the reset gate was left out of the candidate"),
        'if cell == "gru": g = squash(weighted(W_g, x, U_g, h, b_g))',
    ),
    Mistake(
        "shares_exchanged",
        Text("the old state and the candidate exchanged their shares"),
        'if cell == "gru": h = mixed(z, g, h)',
    ),
]

_TASKS = {
    "plain": Text("Run the recurrent network on the inputs, one step after another."),
    "lstm": Text("Run the LSTM cell on the inputs, one step after another."),
    "gru": Text("Run the GRU cell on the inputs, one step after another."),
}
_GRU_FORMS = {
    "takes_new": Text("The update gate is the share of the candidate."),
    "keeps_old": Text("The update gate is the share of the old state."),
    "before_weights": Text("The reset gate acts on the state before its weights do."),
    "after_weights": Text(
        "The reset gate acts on the state after its weights do, and not on the bias."
    ),
}


def statement(spec: RnnSpec, derived: Statement) -> Statement:
    task = [_TASKS[spec.cell], Text("The given states are those before the first step.").needed()]
    algorithm = [Instruction(0, Text("In each time step:")), *derived.algorithm[1:]]
    return derived._replace(
        task=task,
        conventions=[*derived.conventions, *map(Text.for_closed_book, _in_words(spec))],
        pictures=unrolled(spec),
        algorithm=algorithm,
    )


def _in_words(spec: RnnSpec) -> Iterator[Text]:
    w, u, b, v = (Symbol(letter, key=letter) for letter in "WUbV")
    yield usual_names.letters(
        (w, Text("weights of the input")),
        (u, Text("weights of the previous state")),
        *[(b, Text("bias"))] * spec.choices()["has_bias"],
        *[(v, Text("weights of the output layer"))] * (spec.V is not None),
    )
    yield Text("A matrix of weights has a row for each unit, and a column for each input.")
    yield usual_names.activation(usual_names.ACTIVATIONS[spec.activation])
    if spec.cell != "plain":
        yield Text("The gates have the logistic sigmoid. A subscript names the gate.")
    if spec.cell == "gru":
        yield from (_GRU_FORMS[spec.update_gate], _GRU_FORMS[spec.reset_gate])
    if spec.V is not None:
        name = usual_names.ACTIVATIONS[spec.output_activation]
        yield Text("Activation of the output layer: {name}.", name=name)
        if spec.outputs == "last":
            yield Text("Only the last step has an output.")


def unrolled(spec: RnnSpec) -> list[Graph]:
    steps = len(spec.inputs)
    if steps > MOST_STEPS_DRAWN:
        return []
    nodes, edges = list[Node](), list[Edge]()

    def node(letter: str, step: int, shift: float = 0) -> int:
        label = Symbol(letter, key=letter, superscript=f"({step})")
        is_given = letter == "x" or not step
        nodes.append(Node(step + shift, int(letter == "h"), label, "input" if is_given else "unit"))
        return len(nodes) - 1

    def weights(letter: str) -> Symbol | None:
        """A gated cell has too many to name on an arrow."""
        return Symbol(letter, key=letter) if spec.cell == "plain" or letter == "V" else None

    last = node("h", 0)
    passed_on = [Symbol(each, key=each) for each in "hc"] if spec.cell == "lstm" else weights("U")
    for step in range(1, steps + 1):
        state = node("h", step)
        edges += [Edge(last, state, passed_on), Edge(node("x", step, -ASIDE), state, weights("W"))]
        if spec.V is not None and (spec.outputs == "each" or step == steps):
            edges.append(Edge(state, node("y", step, ASIDE), weights("V")))
        last = state
    return [Graph(Text("The network unrolled in time"), nodes, edges)]


MODEL = formula_model(
    Formulas(
        algorithm=ALGORITHM,
        mistakes=MISTAKES,
        statement=statement,
        unprinted=("X",),
        loop_title=Text("Time steps"),
    ),
    name="rnn",
    title=Text("Recurrent networks"),
    spec=RnnSpec,
    area=Area.DEEP_LEARNING,
    common_names=("recurrent neural network", "LSTM", "GRU", "Elman network", "hidden state"),
    variation=Variation(measured=("inputs", "W", "U", "b", "gates", "V")),
)
