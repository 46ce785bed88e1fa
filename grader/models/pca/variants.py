"""How the numbers of a principal component analysis vary."""

from grader.models.pca.spec import PcaSpec
from grader.models.variation import Variation

# A root with a greater denominator is not found by trial.
_MOST_DENOMINATOR = 100


def _keeps_an_easy_root(example: PcaSpec, variant: PcaSpec) -> bool:
    """A cubic is solved by hand only if one of its roots can be guessed."""
    if example.size != 3 or example.eigenvalues:
        return True
    own = _least_denominator(example)
    return own > _MOST_DENOMINATOR or _least_denominator(variant) <= own


def _least_denominator(spec: PcaSpec) -> int:
    """Among the eigenvalues. It is above the limit if none is a simple fraction."""
    import numpy as np

    matrix = np.array(spec.covariance or spec.rows, float)
    if spec.standardise:
        matrix = np.corrcoef(matrix.T)
    elif not spec.covariance:
        matrix = np.cov(matrix.T, ddof=int(spec.divisor == "n-1"))
    multiples = np.outer(range(1, _MOST_DENOMINATOR + 1), np.linalg.eigvalsh(matrix))
    is_whole = (abs(multiples - multiples.round()) < 1e-8).any(axis=1)
    return int(np.append(is_whole, True).argmax()) + 1


VARIATION = Variation(
    signed=("mean",),
    measured=("samples", "features.*", "project", "eigenvalues"),
    symmetric=("covariance",),
    axes=("samples",),
    groups=("samples",),
    is_sensible=_keeps_an_easy_root,
)
