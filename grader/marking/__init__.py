"""Marks a sheet by following the student. Knows no model and no file format."""
