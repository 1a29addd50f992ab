"""Failures that the host, not a player, has to deal with."""


class HostError(Exception):
    """The bot cannot start, or a maintenance command cannot go on. The message says how to fix it."""


class StorageError(Exception):
    """The database did not take a transaction: it is locked, full, read-only or out of reach."""


class UnconfirmedCommit(StorageError):
    """The failure came during the commit, so the write may have been saved."""
