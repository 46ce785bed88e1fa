"""Hebb's rule: a weight grows when its input and the neuron's signal agree."""

from grader.engine.prose import Text
from grader.models.hebb import model, spec
from grader.models.model import Model
from grader.models.variation import NEURON

MODEL = Model(
    name="hebb",
    title=Text("Training a neuron by Hebb's rule"),
    spec=spec.HebbSpec,
    skills=model.SKILLS,
    form=model.form,
    procedure=model.procedure,
    statement=model.statement,
    wrong_rules=model.wrong_rules,
    variation=NEURON,
)
