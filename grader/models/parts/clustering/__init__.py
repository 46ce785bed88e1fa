"""k-means, as a model of its own and as a source of prototypes."""
