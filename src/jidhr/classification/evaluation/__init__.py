"""Measuring a classifier, and its labels, on texts that it was not fitted on."""
