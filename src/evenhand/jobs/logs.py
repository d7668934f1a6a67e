"""Logging that keeps users' text and keys out."""

import logging
import traceback

# These log URLs, queries or bodies at their lower levels.
_OTHERS_LEVEL = logging.WARNING


class LogFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own, full version there.
        return super().format(record)

    def formatException(self, ei: "logging._SysExcInfoType") -> str:
        """Where it failed and the error's kind, but not its message, which may quote a text."""
        kind, _, trace = ei
        return "".join([*traceback.format_tb(trace), kind.__name__ if kind else ""])


def configure_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=_OTHERS_LEVEL, handlers=[handler], force=True)
    logging.getLogger("evenhand").setLevel(level)
    dbos = logging.getLogger("dbos")  # Without a handler it would add its own.
    dbos.handlers, dbos.propagate = [handler], False
