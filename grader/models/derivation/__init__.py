"""What follows from a procedure, so that a model need not say it again."""

from grader.models.derivation.blocks import FormBuilder
from grader.models.derivation.skills import Skill, skills_of
from grader.models.derivation.survey import with_cells

__all__ = ["FormBuilder", "Skill", "skills_of", "with_cells"]
