"""The failures that a user should read as a message, not as a traceback."""


class AutofoldError(Exception):
    """Its message names the cause and, where there is one, the remedy."""


def as_failure(error: Exception) -> AutofoldError:
    """A fault of ours that one file brings out must not cost the others."""
    return error if isinstance(error, AutofoldError) else AutofoldError(f"internal error, please report it: {error!r}")
