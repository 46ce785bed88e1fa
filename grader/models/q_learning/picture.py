"""The table of values, and the world: a grid if the spec has one, or else a graph of the moves."""

import math
from collections.abc import Mapping
from typing import TypeAlias

from grader.engine.expressions import Expr, Symbol
from grader.engine.pictures import Board, Edge, Graph, Node, Tile
from grader.engine.prose import Shown, Table, Text, Valuer
from grader.models.q_learning.spec import WALL, QLearningSpec

QTable: TypeAlias = Mapping[str, Mapping[str, Expr]]

Q = Symbol("Q", key="q")
MOST_STATES_DRAWN = 8
_ARROWS = {
    word: arrow
    for arrow, words in (
        ("↑", "up north góra вверх"),
        ("↓", "down south dół вниз"),
        ("←", "left west lewo влево"),
        ("→", "right east prawo вправо"),
    )
    for word in words.split()
}


def table(value: Valuer, spec: QLearningSpec, q: QTable, title: Text | None = None) -> Table:
    rows = [
        [state, *(Shown(value(own[a])) if a in own else "–" for a in spec.all_actions)]
        for state, own in q.items()
        if own
    ]
    return Table(title or Text("The values after the last move"), [Q, *spec.all_actions], rows)


def empty_grid(spec: QLearningSpec) -> list[Board]:
    rows = [[_tile(spec, square) for square in row] for row in spec.grid or ()]
    return [Board(Text("The world. Terminal states are tinted"), rows)] if rows else []


def world(
    value: Valuer, spec: QLearningSpec, q: QTable, policy: Mapping[str, Expr]
) -> Board | Graph | None:
    if not spec.grid:
        return _graph(value, spec, q) if len(spec.states) <= MOST_STATES_DRAWN else None

    def best(state: str) -> list[object]:
        if state not in policy:
            return []
        action = value(policy[state])
        arrow = _ARROWS.get(action.casefold(), action)
        if action not in q[state]:  # a student may choose one that the state does not have
            return [arrow]
        return [Text("{name} {value}", name=arrow, value=Shown(value(q[state][action])))]

    rows = [[_tile(spec, square, *best(square)) for square in row] for row in spec.grid]
    return Board(Text("The best action in each state, and its value"), rows)


def _tile(spec: QLearningSpec, square: str, *more: object) -> Tile:
    if square == WALL:
        return Tile(style="filled")
    return Tile([square, *more], "tinted" if square in spec.terminal else "plain")


def _graph(value: Valuer, spec: QLearningSpec, q: QTable) -> Graph:
    states = spec.states
    turns = [math.tau * index / len(states) for index in range(len(states))]
    heights = [-1.3 * math.sin(turn) for turn in turns]
    labels: dict[tuple[str, str], dict[str, Text]] = {}
    for move in spec.moves:
        shown = Shown(value(q[move.state][move.action]))
        label = Text("{name} {value}", name=move.action, value=shown)
        labels.setdefault((move.state, move.next), {})[move.action] = label

    def staying(state: str) -> Text | None:
        own = labels.get((state, state))
        return Text("{name} {value}", name="↺", value=list(own.values())) if own else None

    nodes = [
        Node(0.9 * (1 - math.cos(turn)), height - min(heights), state, note=staying(state))
        for state, turn, height in zip(states, turns, heights, strict=True)
    ]
    edges = [
        Edge(states.index(start), states.index(end), list(own.values()))
        for (start, end), own in labels.items()
        if start != end
    ]
    return Graph(Text("The moves between states, each with its value"), nodes, edges)
