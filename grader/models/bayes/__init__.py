"""The Bayes decision, from given priors and likelihoods."""

from grader.engine.prose import Text
from grader.models.bayes import model, spec
from grader.models.model import Model
from grader.models.variation import Variation

MODEL = Model(
    name="bayes",
    title=Text("The Bayes decision"),
    spec=spec.BayesSpec,
    skills=model.SKILLS,
    form=model.form,
    procedure=model.procedure,
    statement=model.statement,
    wrong_rules=model.wrong_rules,
    variation=Variation(positive=("classes.*.likelihood", "loss")),
)
