"""What the models that train one neuron have in common."""
