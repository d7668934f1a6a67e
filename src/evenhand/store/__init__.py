"""What the service keeps: runs, batches, events, charters and keys. Queries are functions that take a session."""
