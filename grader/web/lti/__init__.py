"""LTI 1.3: launches from an LMS, its rosters, and scores for its gradebook."""
