"""Stochastic approximation: a step against the gradient, with a gain that falls."""

from grader.engine.prose import Text
from grader.models.model import Model
from grader.models.stochastic_approximation import form, procedure, spec, statement, wrong_rules
from grader.models.variation import NEURON

MODEL = Model(
    name="stochastic_approximation",
    title=Text("Stochastic approximation"),
    spec=spec.ApproximationSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=NEURON,
)
