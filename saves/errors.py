"""What can go wrong with a user's files. Each message is fit to show as it is."""


class SaveError(Exception):
    pass


class Damaged(SaveError):
    """The content is not a campaign that can be trusted."""


class TooNew(SaveError):
    """The file is in a format that only a later release reads."""


class NotWritten(SaveError):
    """The disk refused a write, so the change did not happen."""


class NameTaken(SaveError):
    """Another campaign has that name."""
