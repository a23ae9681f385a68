"""What a call raises, and what it warns of."""


class InputError(ValueError):
    """The request is wrong, or past a stated limit. The message gives the cause and the fix."""

    __module__ = "topofront"


class RunError(RuntimeError):
    """The request is sound, but could not be carried out."""

    __module__ = "topofront"


class Caution(UserWarning):
    """The answer may mislead, is incomplete, or is empty."""

    __module__ = "topofront"
