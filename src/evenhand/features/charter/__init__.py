"""Checking a contribution against a charter."""
