"""A Hopfield network: storing patterns, and recalling one from a probe."""

from grader.engine.prose import Text
from grader.models.hopfield import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="hopfield",
    title=Text("Recall in a Hopfield network"),
    spec=spec.HopfieldSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(columns=("patterns", "probe")),
)
