"""An arrow as one SVG path, so that a picture needs no shared definitions."""

import cmath

HEAD = 6
SPREAD = 0.4  # of the head, in radians to either side


def arrow(start: complex, end: complex, clearance: float = 0) -> str:
    """It stops `clearance` short of its end, to leave room for a marker there."""
    angle = cmath.phase(end - start)
    tip = end - cmath.rect(min(clearance, abs(end - start)), angle)
    left, right = (tip - cmath.rect(HEAD, angle + turn) for turn in (SPREAD, -SPREAD))
    return f"M{_at(start)}L{_at(tip)}M{_at(tip)}L{_at(left)}L{_at(right)}z"


def _at(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
