"""The HTTP service. `app` puts it together, `routes` has a router for each family of callers."""
