"""Reads an author's own text: Markdown with formulas, images and quoted givens."""


class TextError(Exception):
    """A formula, an image or a quoted given cannot be shown. The message has the remedy."""
