"""CART and its kin: trees for classes or numbers, split by sets of values or at thresholds."""

from grader.engine.prose import Text
from grader.models.cart.cells import SKILLS, form
from grader.models.cart.impurity import wrong_rules
from grader.models.cart.procedure import Cart
from grader.models.cart.spec import CartSpec
from grader.models.cart.statement import statement
from grader.models.cart.variants import VARIATION
from grader.models.model import Area, Model
from grader.models.parts.measurements import words_among_numbers

MODEL = Model(
    name="cart",
    title=Text("A classification or regression tree"),
    spec=CartSpec,
    skills=SKILLS,
    form=form,
    procedure=Cart,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=VARIATION,
    cautions=words_among_numbers,
    area=Area.CLASSIFIERS,
    common_names=(
        "decision tree",
        "regression tree",
        "decision stump",
        "Gini index",
        "gain ratio",
        "C4.5",
    ),
)
