"""Kohonen's self-organising map: the winner and its neighbours move towards each sample."""

from grader.engine.prose import Text
from grader.models.kohonen import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="kohonen",
    title=Text("Kohonen's self-organising map"),
    spec=spec.KohonenSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(placed=("samples", "weights"), axes=("samples", "weights")),
)
