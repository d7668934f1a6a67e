"""Fits the risk heads, and measures the assessment on dev rows."""
