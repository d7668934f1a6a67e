"""Errors whose message can be shown to a user as it is."""

from pydantic import ValidationError


class EvenhandError(Exception):
    """The base of every error that Evenhand raises on purpose."""


class InputError(EvenhandError):
    """A file, row or option cannot be used."""


class ConfigurationError(EvenhandError):
    """A setting, rule file or plug-in is wrong."""


class CharterError(ConfigurationError):
    """A charter cannot be read or makes no sense."""


class ToolUnavailableError(EvenhandError):
    """A tool cannot be loaded. The message says how to get it."""


def describe(error: BaseException) -> str:
    """One line that names the cause."""
    if isinstance(error, ValidationError):
        message = "; ".join(
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].removeprefix('Value error, ')}".removeprefix(": ")
            for problem in error.errors()
        )
    elif isinstance(error, EvenhandError):
        message = str(error)
    elif isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        message = f"{type(error).__name__}: {error}"
    return " ".join(message.split())
