"""Opens each kind of file as a Document. Knows no exercise."""
