"""The minimum-distance classifier: the class of the nearest prototype."""

from grader.engine.prose import Text
from grader.models.minimum_distance import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import Variation

_POINTS = ("classes.*.prototypes", "classes.*.samples", "classes.*.centres", "classify")

MODEL = Model(
    name="minimum_distance",
    title=Text("The minimum-distance classifier"),
    spec=spec.MinimumDistanceSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(placed=_POINTS, axes=_POINTS, groups=("classes.*.samples",)),
)
