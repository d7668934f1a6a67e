"""What the routes of the moderators' queue do."""
