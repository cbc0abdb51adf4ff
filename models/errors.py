"""The errors that every layer raises. Their messages are written for the person."""


class TallyroomError(Exception):
    """A failure whose message names the cause and, where there is one, the next step."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


class ModelError(TallyroomError):
    """A model could not be had, loaded or run."""


class PromptTooLong(ModelError):
    """The prompt does not fit the model's context. It is never cut to fit."""


class UnfitReply(ModelError):
    """A reply that was to follow a JSON schema ran out of tokens, or does not follow it. The model is still usable."""


class DownloadFailed(ModelError):
    """A model could not be fetched. Another one may be."""


class Cancelled(Exception):
    """The person pressed Stop. Not a TallyroomError, so that it is never reported as a failure."""
