"""Bias in text."""
