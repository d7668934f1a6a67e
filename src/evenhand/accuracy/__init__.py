"""Measures a feature on the labelled rows that a user brings."""
