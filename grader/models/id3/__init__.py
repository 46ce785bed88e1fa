"""ID3: a decision tree, split at each node by the feature that gains the most information."""

from grader.engine.prose import Text
from grader.models.id3 import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="id3",
    title=Text("A decision tree by ID3"),
    spec=spec.Id3Spec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(columns=("rows",)),
)
