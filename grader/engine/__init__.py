"""Numbers, expressions, events, the tape and forms. Knows no model and no file."""
