"""What can go wrong with a database server. No message and no detail ever holds a password."""

from tallyroom.engine.sql.guard import QueryError


class ServerError(QueryError):
    """The server could not be reached, or did not finish."""


class PasswordNeeded(ServerError):
    """There is no password, or the server refused it."""


class Rejected(ServerError):
    """The server is there, and would not run this statement."""


class TimedOut(ServerError):
    """The statement ran into the time limit, and was cancelled on the server."""


class Untranslatable(Exception):
    """This can't be said to the server with the same meaning. The argument names the construct."""
