"""Assesses an AI deployment: its risks, what to do about each, and its EU AI Act tier."""
