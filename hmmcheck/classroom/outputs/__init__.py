"""The files that grading writes."""
