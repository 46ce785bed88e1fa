"""The outputs of one neuron or of layers; or weights that give the wanted outputs."""

from grader.engine.prose import Text
from grader.models.forward_pass import form, procedure, spec, statement
from grader.models.model import Model
from grader.models.variation import NETWORK

MODEL = Model(
    name="forward_pass",
    title=Text("The forward pass"),
    spec=spec.ForwardSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=procedure.wrong_rules,
    variation=NETWORK,
)
