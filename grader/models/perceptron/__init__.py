"""Rosenblatt's perceptron: a step activation, corrected after each wrong output."""

from dataclasses import replace

from grader.engine.prose import Text
from grader.models.model import Model
from grader.models.parts.neuron.cells import SKILLS
from grader.models.perceptron import form, procedure, screening, spec, statement, wrong_rules
from grader.models.variation import NEURON

MODEL = Model(
    name="perceptron",
    title=Text("Training a perceptron"),
    spec=spec.PerceptronSpec,
    skills=SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=replace(NEURON, sieve=screening.promising),
)
