"""PDF, by typst. An outline set by `pdf.jinja` is typst's source, and `compiled` makes the file."""

from grader.rendering.pdf.compiling import compiled as compiled
