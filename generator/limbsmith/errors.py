"""The failures that reach users, each with the exit status of the command line."""


class LimbsmithError(Exception):
    """A failure whose message says where, what, and what to do."""

    exit_status = 2


class InputError(LimbsmithError):
    """The user's input cannot be used."""


class ToolError(LimbsmithError):
    """A tool or optional package is missing or does not work."""


class CheckError(LimbsmithError):
    """A proof or a test of emitted code failed."""

    exit_status = 1
