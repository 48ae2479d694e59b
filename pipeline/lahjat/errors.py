"""The errors that a user can cause and mend. Each message is one line."""


class LahjatError(Exception):
    """The root of every error that Lahjat raises on purpose."""


class InputError(LahjatError):
    """A file or text cannot be read as asked."""


class OptionError(LahjatError, ValueError):
    """An option has a value that Lahjat does not know."""


class ModelError(LahjatError):
    """A model or rule table is missing, damaged or from a newer release."""
