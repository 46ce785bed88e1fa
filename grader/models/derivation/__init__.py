"""What follows from a procedure, so that a model need not say it again."""

from grader.models.derivation.blocks import FormBuilder, skills_of
from grader.models.derivation.survey import with_cells

__all__ = ["FormBuilder", "skills_of", "with_cells"]
