"""Help for the author of an exercise."""
