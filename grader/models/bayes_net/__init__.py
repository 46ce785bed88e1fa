"""A Bayes net: the probability of some variables' values, given those of others."""

from collections.abc import Iterator

from grader.engine.expressions import Extreme
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.bayes_net.inference import Factor, Inference, Query
from grader.models.bayes_net.spec import BayesNetSpec, Question
from grader.models.bayes_net.statement import statement
from grader.models.derivation.survey import Surveyor
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.variation import Variation

SKILLS = (
    Skill("products", Text("Products and factors"), 50, core=True),
    Skill("sums", Text("Joint probabilities"), 25, core=True),
    Skill("posteriors", Text("Posteriors"), 25, core=True),
)
_TABLES = ("variables.*.p", "variables.*.p_given")


def form(spec: BayesNetSpec) -> Form:
    net, blocks = Inference(spec), []
    for number in range(1, len(spec.queries) + 1):
        surveyor = Surveyor()
        Query(net, Tape(surveyor), number).answer()
        cells = [line.cell for line in surveyor.lines]
        blocks.append(Block((), cells, Text("Query {number}", number=number)))
    return Form(blocks, blocks[0], has_steps=False)


def wrong_rules(spec: BayesNetSpec) -> Iterator[WrongRule]:
    yield WrongRule(
        "complement_forgotten",
        "entries",
        Text("the probability that a variable is true was used where it is false"),
        {"table": _always_true},
    )
    if spec.method == "enumeration":
        yield WrongRule(
            "priors_left_out",
            "factors",
            Text("the probabilities of the variables without parents were left out"),
            {"factors": _without_priors},
        )
    if any(question.hidden for question in spec.questions):
        yield WrongRule(
            "greatest_for_sum",
            "sums",
            Text("the greatest product was taken, instead of the sum over a hidden variable"),
            {"summed": lambda self, terms: Extreme(terms, greatest=True)},
        )
    if any(question.evidence for question in spec.questions):
        yield WrongRule(
            "not_normalised",
            "normalising",
            Text("the result was not divided by the probability of the evidence"),
            {"normalised": lambda self, joint, evidence: joint},
        )


def _always_true(net: Inference, name: str) -> Factor:
    table = net.tables[name]
    if not net.spec.by_name[name].is_a_truth:
        return table
    return Factor(table.scope, {key: table.entries[*key[:-1], "T"] for key in table.entries})


def _without_priors(net: Inference, question: Question) -> list[Factor]:
    factors = Inference.factors(net, question)
    return [factor for factor in factors if len(factor.scope) > 1] or factors


MODEL = Model(
    name="bayes_net",
    title=Text("Inference in a Bayes net"),
    spec=BayesNetSpec,
    skills=SKILLS,
    form=form,
    procedure=Inference,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(positive=_TABLES, summed=dict.fromkeys(_TABLES, (1,))),
    area=Area.AI,
    common_names=(
        "Bayesian network",
        "belief network",
        "variable elimination",
        "total probability",
    ),
    gathers_terms=False,
)
