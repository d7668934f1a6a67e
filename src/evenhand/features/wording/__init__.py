"""Correcting spelling, grammar and typography."""
