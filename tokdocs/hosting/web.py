"""HTTP requests, repeated after a rate limit or an outage as GitHub's REST docs ask."""

import json
import logging
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from itertools import count
from time import sleep, time
from typing import TypeVar
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from tokdocs.base.errors import InputError, Problem, bad_input

log = logging.getLogger("tokdocs")

T = TypeVar("T")

ATTEMPTS = 5
MAX_WAIT_SECONDS = 600
_TIMEOUT_SECONDS = 30
_RATE_LIMIT_SECONDS = 60
_RATE_LIMIT_LINKS = ("secondary-rate-limits", "#abuse-rate-limits")
# GitHub ends a request after 10 s, so by then a write that seemed to fail is done or dropped.
_OUTAGE_SECONDS = 10
_SAFE_ADDRESS = re.compile(
    r"(https://[\w.-]+|http://(127\.0\.0\.1|localhost))(:\d+)?([/?][!-~]*)?", re.ASCII
)


class RefusedError(InputError):
    """The server refused the request, and would refuse it again."""

    def __init__(self, problem: Problem, status: int) -> None:
        super().__init__(problem)
        self.status = status


class TemporaryError(InputError):
    """The request failed, but may succeed later."""

    def __init__(
        self, problem: Problem, retry_after: float | None = None, backoff: int = _OUTAGE_SECONDS
    ) -> None:
        """Wait as long as the server asked, or else `backoff` seconds, doubled each time."""
        super().__init__(problem)
        self.retry_after, self.backoff = retry_after, backoff


class Retries:
    """Repeats actions that fail temporarily, within one limit on all their waiting."""

    _waited = 0

    def run(self, action: Callable[[], T]) -> T:
        """The result of the first attempt that raises no `TemporaryError`."""
        for attempt in count(1):
            try:
                return action()
            except TemporaryError as error:
                problem, pause = error.problems[0], error.backoff * 2 ** (attempt - 1)
                if error.retry_after is not None:
                    pause = max(math.ceil(error.retry_after), _OUTAGE_SECONDS)
            self._waited += pause
            if attempt == ATTEMPTS or self._waited > MAX_WAIT_SECONDS:
                break
            log.info("%s Trying again in %d s.", problem, pause)
            sleep(pause)
        why = f"Waiting {pause:,} s more would pass the limit of {MAX_WAIT_SECONDS} s."
        if attempt == ATTEMPTS:
            why = f"Gave up after {ATTEMPTS} attempts."
        raise bad_input(problem.where, f"{problem.cause} {why} Run this again later.")


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def is_safe_for_credentials(url: str) -> bool:
    """Whether the address is https, or http on this machine, and holds no password."""
    return bool(_SAFE_ADDRESS.fullmatch(url))


def send(
    url: str,
    headers: Mapping[str, str],
    data: bytes | None = None,
    *,
    method: str | None = None,
    part: range | None = None,
) -> tuple[int, bytes]:
    """One attempt's status and body. No error shows the credentials or the address's query.

    Only a request for a `part` of a file follows redirects, since one would turn a POST into a GET.
    """
    request = Request(url, data, {"User-Agent": "tokdocs"}, method=method)
    for name, value in headers.items():
        request.add_unredirected_header(name, value)  # credentials stay with this host
    if part:
        request.add_header("Range", f"bytes={part.start}-{part.stop - 1}")
    opener = build_opener() if part else build_opener(_NoRedirects)

    def problem(cause: str) -> Problem:
        for secret in headers.get("Authorization", "").split()[-1:]:
            cause = cause.replace(secret, "***")
        return Problem(url.partition("?")[0], f"{cause[:500].rstrip('.')}.")

    try:
        with opener.open(request, timeout=_TIMEOUT_SECONDS) as response:
            return response.status, response.read(part.stop if part else None)
    except HTTPError as error:
        with error:
            status, (reason, help_url) = error.code, _explanation(error)
            retry_after = _retry_after(error.headers)
    except (OSError, HTTPException) as error:
        unreachable = problem(f"cannot be reached: {getattr(error, 'reason', error)}")
        raise TemporaryError(unreachable) from None
    refusal = problem(f"{request.get_method()} got {status}: {reason}")
    # A secondary rate limit may come with no header. Then only its link tells it from other 403s.
    is_limited = retry_after is not None or help_url.endswith(_RATE_LIMIT_LINKS)
    if status == 429 or (status == 403 and is_limited):
        raise TemporaryError(refusal, retry_after, _RATE_LIMIT_SECONDS)
    if status in (500, 502, 503, 504):
        raise TemporaryError(refusal, retry_after)
    raise RefusedError(refusal, status)


def _explanation(error: HTTPError) -> tuple[str, str]:
    """The server's message, or else the status line's phrase, and its link to documentation."""
    with suppress(HTTPException, KeyError, OSError, TypeError, ValueError):
        body = error.read(2**16)
        if error.headers.get_content_type() == "text/plain" and body[:1] not in b"{<":
            return body.decode(errors="replace").strip(), ""
        fields = json.loads(body)
        return str(fields["message"]), str(fields.get("documentation_url"))
    return error.reason, ""


def _retry_after(headers: Message) -> float | None:
    """Seconds that the headers ask a client to wait, if they do."""
    waits = []
    after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
    if re.fullmatch(r"[0-9]{1,12}", after):
        waits.append(float(after))
    else:
        with suppress(OverflowError, ValueError):
            waits.append(parsedate_to_datetime(after).timestamp() - time())
    if headers.get("x-ratelimit-remaining") == "0":
        is_time = re.fullmatch(r"[0-9]{1,12}", reset)
        waits.append(int(reset) + 1 - time() if is_time else _RATE_LIMIT_SECONDS)
    return max(waits, default=None)
