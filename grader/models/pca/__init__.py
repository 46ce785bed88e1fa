"""Principal component analysis, and how students get it wrong."""

from collections.abc import Iterator

from grader.engine.prose import Text
from grader.models.model import Area, Model, WrongRule
from grader.models.parts.deciding.rules import other_divisor
from grader.models.pca.form import SKILLS, form
from grader.models.pca.procedure import Pca
from grader.models.pca.spec import PcaSpec
from grader.models.pca.spectrum import Spectrum
from grader.models.pca.statement import statement
from grader.models.pca.variants import VARIATION


def wrong_rules(spec: PcaSpec) -> Iterator[WrongRule]:
    if spec.rows:
        yield other_divisor(spec.divisor)
        undivided = Text("the sum of products was not divided by the number of samples")
        averaged = {"averaged": lambda self, scatter: scatter}
        yield WrongRule("scatter_not_divided", "scatter", undivided, averaged)
    if 0 < spec.components < spec.vector_count and (spec.rows or spec.project):
        last = {"kept": lambda self, vectors: Pca.kept(self, vectors[::-1])}
        smallest = Text("the components with the smallest eigenvalues were kept")
        yield WrongRule("smallest_kept", "scores", smallest, last)
    if spec.vector_count:
        as_found = {"normalised": lambda self, vector: vector}
        any_length = Text("an eigenvector was not scaled to length 1")
        yield WrongRule("not_normalised", "length", any_length, as_found)
    has_mean = spec.rows or (spec.mean and spec.project)
    if has_mean and spec.components and spec.scores_from == "centred":
        raw = Text("the points were projected without subtracting the mean")
        yield WrongRule("not_centred", "scores", raw, {"centres_scores": False})


MODEL = Model(
    name="pca",
    title=Text("Principal component analysis"),
    spec=PcaSpec,
    skills=SKILLS,
    form=lambda spec: Spectrum(spec).form() if spec.eigenvalues else form(spec),
    procedure=lambda spec: Spectrum(spec) if spec.eigenvalues else Pca(spec),
    statement=lambda spec: Spectrum(spec).statement() if spec.eigenvalues else statement(spec),
    wrong_rules=wrong_rules,
    area=Area.UNSUPERVISED,
    common_names=(
        "principal components",
        "eigenvalues",
        "eigenvectors",
        "explained variance",
        "Karhunen-Loève",
    ),
    variation=VARIATION,
)
