"""k-means and Gaussian Bayes in a few lines each: other shapes of model for the same engine."""

from dataclasses import dataclass

from grader.engine.decisions import NO, YES, Least, Unchanged
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import LN, SQRT, Call, Symbol, constant, total
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Statement, Text
from grader.models.model import Model, Skill, WrongRule
from grader.models.spec import Spec
from grader.specs.exercise import Exercise

NUMBER = Kind("number", Text("number"), "numbers")
CHOICE = Kind("choice", Text("choice"), "choices", Sort.DECISION)
SKILLS = [Skill("numbers", Text("Numbers"), 70, core=True), Skill("choices", Text("Choices"), 30)]


def number(name):
    return Cell(name, NUMBER, Symbol(name))


def exercise(procedure, form, wrong_rules=()):
    model = Model(
        "sketch",
        Text("Sketch"),
        Spec,
        SKILLS,
        form=lambda spec: form,
        procedure=lambda spec: procedure,
        statement=lambda spec: Statement([], [], []),
        wrong_rules=lambda spec: wrong_rules,
    )
    return Exercise(model, Spec(model="sketch"), "sketch")


DISTANCES = {name: number(f"d{name}") for name in "AB"}
CENTRES = {name: [number(f"{name}1"), number(f"{name}2")] for name in "AB"}
CLUSTER = Cell("cluster", CHOICE, labels=("A", "B"))
STOP = Cell("stop", Kind("stop", Text("stop"), "choices", Sort.DECISION), labels=(YES, NO))


@dataclass(frozen=True)
class KMeans:
    points: list
    centres: dict
    takes_root: bool = True

    def run(self, tape):
        centres = self.centres
        for round in tape.rounds():
            members = {name: [] for name in centres}
            for i, point in enumerate(self.points, 1):
                tape.at(round, i)
                distances = [
                    (name, tape.record(DISTANCES[name], self.distance(point, centre)))
                    for name, centre in centres.items()
                ]
                members[tape.choose(CLUSTER, Least(distances)).outcome].append(point)
            tape.at(round)
            moves = []
            for name, points in members.items():
                means = [total(axis) / constant(len(points)) for axis in zip(*points, strict=True)]
                updates = zip(CENTRES[name], means or centres[name], centres[name], strict=True)
                new = [tape.record(*update) for update in updates]
                moves += zip(centres[name], new, strict=True)
                centres = centres | {name: new}
            if tape.stop(STOP, Unchanged(moves)):
                return

    def distance(self, point, centre):
        squared = total((x - m) ** 2 for x, m in zip(point, centre, strict=True))
        return Call(SQRT, squared) if self.takes_root else squared


def kmeans(points, first, second):
    def vector(coordinates):
        return [constant(value) for value in coordinates]

    rounds = Axis("round", 10, Text("Round"), open=True)
    steps = Block((rounds, Axis("i", len(points), Symbol("i"))), [*DISTANCES.values(), CLUSTER])
    form = Form([steps, Block((rounds,), [*CENTRES["A"], *CENTRES["B"], STOP])], steps)
    no_root = WrongRule("root_left_out", "distance", Text("no root"), {"takes_root": False})
    procedure = KMeans([vector(p) for p in points], {"A": vector(first), "B": vector(second)})
    return exercise(procedure, form, [no_root])


MEAN, VARIANCE, SCORE = number("m"), number("v"), number("g")
CLASS = Cell("class", CHOICE, labels=("k1", "k2"))


@dataclass(frozen=True)
class GaussianBayes:
    classes: list
    x: object

    def run(self, tape):
        scores = []
        for k, samples in enumerate(self.classes, 1):
            tape.at("class", k)
            count = constant(len(samples))
            m = tape.record(MEAN, total(samples) / count)
            v = tape.record(VARIANCE, total((sample - m) ** 2 for sample in samples) / count)
            g = tape.record(SCORE, -(Call(LN, v) + (self.x - m) ** 2 / v) / constant(2))
            scores.append((f"k{k}", -g))
        tape.at("final")
        tape.record(CLASS, Least(scores))


def gaussian_bayes(first, second, x):
    classes = Block(("class", Axis("k", 2, Symbol("k"))), [MEAN, VARIANCE, SCORE], Text("Classes"))
    form = Form([classes, Block(("final",), [CLASS], Text("Result"))], classes)
    samples = [[constant(value) for value in each] for each in (first, second)]
    return exercise(GaussianBayes(samples, constant(x)), form)
