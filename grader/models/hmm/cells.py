"""The values of a trellis, and their symbols."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.engine.events import Array, Cell, Kind, Place, Sort
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.hmm.spec import HmmSpec
from grader.models.model import Skill

SKILLS = (
    Skill("trellis", Text("The trellis"), 60, core=True),
    Skill("beliefs", Text("Probabilities of the states"), 30, core=True),
    Skill("pointers", Text("Back-pointers"), 15),
    Skill("path", Text("The path"), 15),
    Skill("result", Text("Final probability"), 10),
)

TIME = Symbol("t", key="t")
START = Symbol("π", key="start")
TRANSITION = Symbol("a", key="transition")
EMISSION = Symbol("b", key="emission")
END = Symbol("e", key="end")
OBSERVATIONS = Symbol("O", key="observations")
ALPHA = Symbol("α", key="alpha")
BETA = Symbol("β", key="beta")
GAMMA = Symbol("γ", key="gamma")
DELTA = Symbol("δ", key="delta")
PSI = Symbol("ψ", key="psi")
STATE = Symbol("q", key="state")
PREDICTED = Symbol("p", key="predicted")
BELIEF = Symbol("f", key="belief")
TOTAL = Symbol("Z", key="total")


def _probability(name: str, caption: Text, skill: str) -> Kind:
    return Kind(name, caption, skill, least=0, most=1)


_ALPHA = _probability("alpha", Text("forward probability"), "trellis")
_BETA = _probability("beta", Text("backward probability"), "trellis")
_GAMMA = _probability("gamma", Text("smoothed probability"), "beliefs")
_PREDICTED = _probability("predicted", Text("predicted probability"), "trellis")
_WEIGHTED = _probability("weighted", Text("probability before normalising"), "trellis")
_TOTAL = _probability("total", Text("sum over the states"), "beliefs")
_BELIEF = _probability("belief", Text("filtered probability"), "beliefs")
_DELTA = _probability("delta", Text("score of the best path to the state"), "trellis")
_BEST = _probability("best_score", Text("score of the best path"), "result")
_PSI = Kind("psi", Text("best previous state"), "pointers", Sort.DECISION)
_PATH = Kind("path", Text("state on the best path"), "path", Sort.DECISION)
LIKELIHOOD = Cell(
    "probability",
    _probability("likelihood", Text("probability of the observations"), "result"),
    Symbol("P", of=(OBSERVATIONS,)),
    ("P", "P(*)", "likelihood"),
)


class Cells:
    """Those of every method. A form takes the ones that its method records."""

    def __init__(self, spec: HmmSpec) -> None:
        self._names, steps = spec.names, len(spec.observations)

        def time(place: Place) -> int:
            return int(place[-1]) - 1 + spec.first_index

        self.alpha = self._column("alpha", _ALPHA, ALPHA, time)
        self.beta = self._column("beta", _BETA, BETA, time)
        self.gamma = self._column("gamma", _GAMMA, GAMMA, time)
        self.predicted = self._column("predicted", _PREDICTED, PREDICTED, time)
        self.weighted = self._column("alpha", _WEIGHTED, ALPHA, time)
        self.total = Cell("total", _TOTAL, TOTAL, ("sum",))
        self.belief = self._column("belief", _BELIEF, BELIEF, time)
        self.ahead = self._column("predicted", _PREDICTED, PREDICTED, lambda at: time(at) + steps)
        delta, best = _DELTA, _BEST
        if spec.logarithm != "none":
            delta, best = (replace(kind, least=None, most=0) for kind in (delta, best))
        self.delta = self._column("delta", delta, DELTA, time)
        self.psi = self._column("psi", _PSI, PSI, time, spec.names)
        self.best = Cell("probability", best, DELTA._replace(subscript="max"), ("P", "P*"))
        path = Array("path", STATE, steps, aliases=("ścieżka", "путь"))
        self.path = [
            Cell(f"path{t}", _PATH, STATE.numbered(time((t,))), (), tuple(spec.names), array=path)
            for t in range(1, steps + 1)
        ]

    def _column(
        self,
        name: str,
        kind: Kind,
        symbol: Symbol,
        time: Callable[[Place], int],
        labels: Sequence[str] = (),
    ) -> list[Cell]:
        """A cell for each state. In a solution its subscript is the time."""
        array = Array(name, symbol, len(self._names), bracketed=False)

        def cell(number: int, own: Symbol) -> Cell:
            return Cell(
                f"{name}{number}",
                kind,
                own,
                labels=tuple(labels),
                array=array,
                symbol_at=lambda place: own.numbered(time(place)),
            )

        return [cell(k, symbol._replace(of=(state,))) for k, state in enumerate(self._names, 1)]
