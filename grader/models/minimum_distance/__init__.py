"""The minimum-distance classifier: the class of the nearest prototype."""

from grader.engine.prose import Text
from grader.models.minimum_distance import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model

MODEL = Model(
    name="minimum_distance",
    title=Text("The minimum-distance classifier"),
    spec=spec.MinimumDistanceSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
)
