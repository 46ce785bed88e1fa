"""Backpropagation: gradient descent on a network's loss, one sample at a time."""

from grader.engine.prose import Text
from grader.models.backprop import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import NETWORK

MODEL = Model(
    name="backprop",
    title=Text("Backpropagation"),
    spec=spec.BackpropSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=NETWORK,
)
