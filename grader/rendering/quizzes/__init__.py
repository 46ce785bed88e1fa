"""Quizzes that Moodle and Canvas mark on their own, against the key alone."""
