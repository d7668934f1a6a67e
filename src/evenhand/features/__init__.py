"""One folder for each feature: its workflow, result model, evaluator and data."""
