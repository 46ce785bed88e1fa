"""A solution or feedback as a notebook shows it."""

from markupsafe import Markup

# In a frame of its own, the page's styles leave the notebook's alone.
_FRAME = Markup(
    '<iframe sandbox title="Tracegrade" srcdoc="{}" '
    'style="width: 100%; height: 36rem; border: 0; resize: vertical"></iframe>'
)


def framed(page: str | bytes) -> str:
    return str(_FRAME.format(str(page)))
