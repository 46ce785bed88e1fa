"""k-means clustering, until no sample moves."""

from grader.engine.prose import Text
from grader.models.kmeans import model, spec
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="kmeans",
    title=Text("k-means clustering"),
    spec=spec.KMeansSpec,
    skills=model.SKILLS,
    form=model.form,
    procedure=model.procedure,
    statement=model.statement,
    wrong_rules=model.wrong_rules,
    variation=Variation(placed=("samples", "centres"), axes=("samples", "centres")),
)
