"""Naive Bayes: a prior times one likelihood for each feature."""

from grader.engine.prose import Text
from grader.models.model import Model
from grader.models.naive_bayes import form, procedure, spec, statement, wrong_rules
from grader.models.variation import Variation

MODEL = Model(
    name="naive_bayes",
    title=Text("The naive Bayes classifier"),
    spec=spec.NaiveBayesSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(columns=("rows",), positive=("loss",)),
)
