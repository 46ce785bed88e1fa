"""The generated parts of the manual. `python -m tests.manual` writes them."""
