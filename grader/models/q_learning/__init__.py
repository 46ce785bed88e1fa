"""Q-learning along listed moves, and the greedy policy."""

from grader.engine.prose import Text
from grader.models.model import Model
from grader.models.q_learning import form, procedure, spec, statement, wrong_rules
from grader.models.variation import Variation

MODEL = Model(
    name="q_learning",
    title=Text("Q-learning"),
    spec=spec.QLearningSpec,
    skills=form.SKILLS,
    form=form.form,
    procedure=procedure.procedure,
    statement=statement.statement,
    wrong_rules=wrong_rules.wrong_rules,
    variation=Variation(signed=("moves.*.reward", "q")),
)
