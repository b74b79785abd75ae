"""The package's one exception."""


class OpcompatError(Exception):
    """opcompat could not answer: a file, a backend or an option is wrong, or there is no Java to run it."""

    __module__ = "opcompat"
