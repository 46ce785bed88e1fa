"""What the regression models share: the data, a linear model's outputs, and how well they fit."""
