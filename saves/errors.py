"""What can go wrong with a user's files. Each message is fit to show as it is."""


class SaveError(Exception):
    """A file cannot be read, written or named."""


class Damaged(SaveError):
    """The content is not a campaign that can be trusted."""


class TooNew(SaveError):
    """The file is in a format that only a later release reads."""


class NotWritten(SaveError):
    """The disk refused a write, so the change did not happen."""


class Busy(NotWritten):
    """Another process held a lock for longer than this one would wait. It can be tried again."""


class FileExists(SaveError):
    """A file that the user named exists, and they have not asked to replace it."""


class NameTaken(SaveError):
    """Another campaign has that name."""
