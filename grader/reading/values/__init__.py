"""One typed value: a number, a list, a label or an equation. Nothing typed is ever executed."""
