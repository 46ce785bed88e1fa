"""Solutions, sheets and feedback as text, Markdown, HTML and data. Knows no model."""
