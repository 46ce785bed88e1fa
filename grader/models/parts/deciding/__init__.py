"""The Bayes decision: from joint scores to posteriors, risks and a class."""
