"""Sorting a contribution into a charter's categories."""
