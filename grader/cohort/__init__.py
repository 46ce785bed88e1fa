"""A whole class: who is in it, what an LMS hands over and takes back, and what it got wrong."""
