"""Whole jobs that any front end can run."""
