"""The files that a classifier writes: the model, and features for Weka."""
