"""The Bayes classifier for normally distributed classes."""

from grader.engine.prose import Text
from grader.models.gaussian_bayes import form, procedure, spec, statement, wrong_rules
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="gaussian_bayes",
    title=Text("The Gaussian Bayes classifier"),
    spec=spec.GaussianSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(
        placed=("classes.*.samples", "classes.*.mean", "classify"),
        positive=("classes.*.variance", "loss"),
        symmetric=("classes.*.covariance", "covariance"),
        axes=("classes.*.samples", "classes.*.mean", "classify"),
        groups=("classes.*.samples",),
    ),
)
