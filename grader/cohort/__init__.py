"""A whole class: who is in it, and the names of their files."""
