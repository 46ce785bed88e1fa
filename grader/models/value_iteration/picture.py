"""The world: a grid with its values and its policy, or else a graph of the transitions."""

import math
from collections.abc import Callable, Mapping, Sequence

from grader.engine.expressions import Expr
from grader.engine.pictures import Board, Edge, Graph, Node, Tile
from grader.engine.prose import Shown, Text, Valuer
from grader.models.value_iteration.gridworld import ARROWS, STEPS, WALL
from grader.models.value_iteration.spec import ValueIterationSpec

MOST_STATES_DRAWN = 6
MOST_COLUMNS_DRAWN = 10


def empty_grid(spec: ValueIterationSpec) -> Board | None:
    def reward(state: str) -> list[object]:
        own = spec.rewards.get(state)
        return [] if own is None else [Text("{name} {value}", name=Text("reward"), value=own)]

    return _board(spec, Text("The world. Terminal states are tinted"), reward)


def values_on_grid(
    value: Valuer, spec: ValueIterationSpec, sweep: int, values: Mapping[str, Expr]
) -> Board | None:
    if not spec.grid or len(spec.grid[0]) > MOST_COLUMNS_DRAWN:
        return None
    caption = Text("The values after sweep {number}", number=sweep)
    return _board(spec, caption, lambda state: [Shown(value(values[state]))])


def result(
    value: Valuer, spec: ValueIterationSpec, values: Mapping[str, Expr], policy: Mapping[str, Expr]
) -> Board | Graph | None:
    actions = {state: value(line) for state, line in policy.items()}
    if not spec.grid:
        shown = {state: Shown(value(each)) for state, each in values.items()}
        return _graph(spec, shown, actions) if len(spec.states) <= MOST_STATES_DRAWN else None
    if not actions or len(spec.squares[0]) > MOST_COLUMNS_DRAWN:
        return None
    arrows = {state: [ARROWS[STEPS[action.casefold()]]] for state, action in actions.items()}
    return _board(spec, Text("The best action in each state"), lambda state: arrows.get(state, []))


def _board(
    spec: ValueIterationSpec, caption: Text, lines_in: Callable[[str], Sequence[object]]
) -> Board | None:
    def tile(square: str) -> Tile:
        if square == WALL:
            return Tile(style="filled")
        return Tile([square, *lines_in(square)], "tinted" if square in spec.terminal else "plain")

    return Board(caption, [list(map(tile, row)) for row in spec.squares]) if spec.grid else None


def _graph(
    spec: ValueIterationSpec, values: Mapping[str, Shown], policy: Mapping[str, str]
) -> Graph:
    """The states stand in a ring. An action that may stay in its state is noted below it."""
    states = spec.states
    ways: dict[tuple[str, str], dict[str, None]] = {}
    for state, actions in spec.moves.items():
        for action, outcomes in actions.items():
            for outcome in outcomes:
                ways.setdefault((state, outcome.next), {})[action] = None

    def note(state: str) -> object:
        if (state, state) not in ways:
            return values[state]
        staying = Text("{name} {value}", name="↺", value=list(ways[state, state]))
        return Text("{name} ({value})", name=values[state], value=staying)

    turns = [math.tau * index / len(states) for index in range(len(states))]
    heights = [-1.3 * math.sin(turn) for turn in turns]
    nodes = [
        Node(0.9 * (1 - math.cos(turn)), height - min(heights), state, note=note(state))
        for state, turn, height in zip(states, turns, heights, strict=True)
    ]
    edges = [
        Edge(states.index(start), states.index(end), list(own), policy.get(start) in own)
        for (start, end), own in ways.items()
        if start != end
    ]
    return Graph(Text("The states with their last values, and the actions"), nodes, edges)
