"""Files in as documents, and reviewed files out."""
