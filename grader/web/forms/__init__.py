"""The plain forms. Those of an exercise's answers are in `answer_forms`."""
