from tests.server.fixtures import database_url, postgres, serve

__all__ = ["database_url", "postgres", "serve"]
