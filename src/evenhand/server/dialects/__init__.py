"""Routes that answer as other services do, for those services' callers."""
