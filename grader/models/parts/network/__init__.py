"""Layers of neurons, and the forward pass through them."""
