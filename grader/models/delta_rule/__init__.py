"""The delta rule: gradient descent on one neuron's squared error (ADALINE and its kin)."""

from grader.engine.prose import Text
from grader.models.delta_rule import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.parts.neuron.cells import SKILLS
from grader.models.variation import NEURON

MODEL = Model(
    name="delta_rule",
    title=Text("Training a neuron by the delta rule"),
    spec=spec.DeltaRuleSpec,
    skills=SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=NEURON,
)
