"""Files in, as Documents."""
