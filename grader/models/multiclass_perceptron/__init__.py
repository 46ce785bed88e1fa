"""A perceptron with a row of weights for each of several classes."""

from grader.engine.prose import Text
from grader.models.model import Model
from grader.models.multiclass_perceptron import form, procedure, spec, statement, wrong_rules
from grader.models.variation import Variation

MODEL = Model(
    name="multiclass_perceptron",
    title=Text("Training a perceptron with several classes"),
    spec=spec.MulticlassSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(signed=("samples.*.x", "weights", "bias"), axes=("samples.*.x", "weights")),
)
