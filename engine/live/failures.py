"""A driver's error as a message for the person, with no password in it."""

import ssl

from tallyroom.engine.live.address import Address
from tallyroom.engine.live.drivers import LINKS, Link
from tallyroom.engine.live.errors import PasswordNeeded, Rejected, ServerError, TimedOut
from tallyroom.models.errors import TallyroomError


def explained(error: Exception, address: Address, link: Link | None, password: str | None, seconds: float) -> Exception:
    """A new error, so that none of the driver's, with whatever it quotes, is passed on."""
    if isinstance(error, TallyroomError):
        return error
    kind, title, place = LINKS[address.product.family], address.product.title, address.place
    if isinstance(error, ImportError) and kind.extra:
        return ServerError(f"{title} needs its driver. In Tallyroom's folder, run: pip install '.[{kind.extra}]'")
    causes: list[BaseException] = [getattr(error, "orig", None) or error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    trouble, said = kind.trouble(causes[0])
    details = "\n".join(f"{type(cause).__name__}: {cause}" for cause in causes)
    if password:
        said, details = said.replace(password, "***"), details.replace(password, "***")
    said = said.strip().partition("\n")[0].rstrip(".")
    if link and trouble == "time":
        return timed_out(seconds)
    if link and trouble == "connection":
        return ServerError(f"The connection to {place} was lost. Ask again once the server is back.", details)
    if link:
        return Rejected(f"{title} could not run the query: {said}.", details)
    if trouble == "password":
        user = f'"{address.user}"' if address.user else "this user"
        text = f"{place} refused the user name or the password of {user}."
        return PasswordNeeded(text if password else f"{place} needs the password of {user}.", details)
    if "CERTIFICATE_VERIFY_FAILED" in details or "certificate verify failed" in details:
        reason = next((f" ({c.verify_message})" for c in causes if isinstance(c, ssl.SSLCertVerificationError)), "")
        return ServerError(
            f"The certificate of {place} could not be verified{reason}, so nothing was sent. "
            "Check the host name, or give the certificate of its authority (ca=FILE in a URL).",
            details,
        )
    if address.tls != "off" and any(sign in said for sign in ("refuses SSL", "SSL is required", "WRONG_VERSION")):
        return ServerError(
            f"{place} does not offer TLS, so nothing was sent. On a network that you trust, "
            "turn encryption off (tls=off in a URL).",
            details,
        )
    if trouble == "statement":
        return ServerError(f"{title} at {place} refused the connection: {said}.", details)
    reason = next((c.strerror or str(c) for c in reversed(causes) if isinstance(c, OSError)), said)
    return unreachable(address, reason.lower(), details)


def unreachable(address: Address, reason: str, details: str = "") -> ServerError:
    return ServerError(
        f"{address.product.title} at {address.place} can't be reached ({reason}). "
        "Check that it is running, and that the host and the port are right.",
        details,
    )


def timed_out(seconds: float) -> TimedOut:
    return TimedOut(f"The query was stopped on the server at the limit of {seconds:g} seconds. Try a narrower one.")
