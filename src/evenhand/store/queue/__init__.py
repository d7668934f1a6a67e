"""The moderators' queue: each item of a batch that was checked against a charter, and what was decided on it."""
