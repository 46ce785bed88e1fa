"""What the decision trees share: their keys, their growth, entropy and their picture."""
