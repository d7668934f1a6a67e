"""The orchestrator and its router."""
