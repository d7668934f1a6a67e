"""One protocol for each tool, its implementations beside it, and one lazy registry."""
