"""Types and text handling that every layer shares."""
