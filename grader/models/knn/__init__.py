"""k nearest neighbours: their commonest class, or the mean of their targets."""

from grader.engine.prose import Text
from grader.models.knn import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="knn",
    title=Text("k nearest neighbours"),
    spec=spec.KnnSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(placed=("samples.*.x", "classify"), axes=("samples.*.x", "classify")),
)
