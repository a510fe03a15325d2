"""The one error that users are meant to read."""


class Refusal(ValueError):
    """Input that Quillprint cannot use. The message names the thing and the cause, in plain words.

    Pages and commands show it as it is, without a traceback.
    """
