"""The calls to GitHub's REST API for pull requests, their comments and Pages."""

import itertools
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from tokdocs.base.errors import InputError, bad_input
from tokdocs.hosting.addresses import repository
from tokdocs.hosting.web import RefusedError, Retries, is_safe_for_credentials, send

_PAGE_SIZE = 100


class Comment(NamedTuple):
    """A comment in a pull request's conversation."""

    id: int
    author: str
    body: str


class Pages(NamedTuple):
    """A repository's settings for GitHub Pages."""

    source: tuple[str, str] | None
    """The branch and the folder that it serves, or None if a workflow deploys it."""
    is_access_controlled: bool


@dataclass(frozen=True)
class GitHub:
    """A client for one repository."""

    url: str
    token: str = field(repr=False)
    retries: Retries = field(default_factory=Retries)

    @classmethod
    def from_environment(cls) -> Self:
        """The client for the repository and token that GitHub Actions' variables name."""
        api = os.environ.get("GITHUB_API_URL") or "https://api.github.com"
        if not is_safe_for_credentials(api):
            raise bad_input("GITHUB_API_URL", "must be a plain https address: it gets the token.")
        token = os.environ.get("GITHUB_TOKEN", "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            cause = "not set to a token. Give the step `GITHUB_TOKEN: ${{ github.token }}`."
            raise bad_input("GITHUB_TOKEN", cause)
        return cls(f"{api.rstrip('/')}/repos/{'/'.join(repository())}", token)

    def comments(self, pull_request: int) -> Iterator[Comment]:
        """The pull request's comments, oldest first."""
        for page in itertools.count(1):
            found = self._call(
                "GET", f"issues/{pull_request}/comments?per_page={_PAGE_SIZE}&page={page}"
            )
            if not isinstance(found, list):
                raise self._bad_response()
            yield from map(self._parse_comment, found)
            if len(found) < _PAGE_SIZE:
                return

    def add_comment(self, pull_request: int, body: str, after: int) -> Comment:
        """Post a comment once. `after` is the highest ID among the comments so far."""
        attempts = itertools.count()

        def post() -> Comment:
            # A POST that failed may have been carried out all the same.
            for comment in self.comments(pull_request) if next(attempts) else ():
                if comment.id > after and comment.body == body:
                    return comment
            return self._parse_comment(self._send("POST", f"issues/{pull_request}/comments", body))

        return self.retries.run(post)

    def edit_comment(self, comment: Comment, body: str) -> None:
        """Replace a comment's text."""
        self._call("PATCH", f"issues/comments/{comment.id}", body)

    def is_closed(self, pull_request: int) -> bool:
        """Whether the pull request was merged, closed or deleted."""
        found = self._get_object(f"pulls/{pull_request}")
        if found is None:
            self._call("GET", "pulls?per_page=1")  # a token without access also gets 404
            return True
        if "state" not in found:
            raise self._bad_response()
        return bool(found["state"] == "closed")

    def pages(self) -> Pages | None:
        """The settings of Pages, or None if it is off."""
        if (found := self._get_object("pages")) is None:
            return None
        is_access_controlled = found.get("public") is False
        match found:
            case {"build_type": "workflow"}:
                return Pages(None, is_access_controlled)
            case {"source": {"branch": str(branch), "path": str(path)}}:
                return Pages((branch, path), is_access_controlled)
        raise self._bad_response()

    def request_pages_build(self) -> None:
        """Queue a build of the latest commit of Pages' branch. Repeating this does no harm."""
        self._call("POST", "pages/builds")

    def _get_object(self, path: str) -> dict[str, Any] | None:
        """The object at this path, or None for a 404."""
        try:
            found = self._call("GET", path)
        except RefusedError as error:
            if error.status == 404:
                return None
            raise
        if not isinstance(found, dict):
            raise self._bad_response()
        return found

    def _call(self, method: str, path: str, body: str | None = None) -> Any:
        """Send a request that is safe to repeat."""
        return self.retries.run(lambda: self._send(method, path, body))

    def _send(self, method: str, path: str, body: str | None) -> Any:
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
        }
        data = None if body is None else json.dumps({"body": body}).encode()
        try:
            return json.loads(send(f"{self.url}/{path}", headers, data, method=method)[1])
        except RefusedError as error:
            (problem,) = error.problems
            cause = f"{problem.cause} {_hint(error, method, path)}".strip()
            raise RefusedError(problem._replace(cause=cause), error.status) from None
        except ValueError:
            raise self._bad_response() from None

    def _parse_comment(self, data: Any) -> Comment:
        try:
            author = (data["user"] or {}).get("login", "")  # null for a deleted account
            # Editing a comment on the web changes its line ends.
            body = str(data.get("body") or "").replace("\r\n", "\n")
            return Comment(int(data["id"]), str(author), body)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise self._bad_response() from None

    def _bad_response(self) -> InputError:
        return bad_input(self.url, "the answer is not that of GitHub's API. Check GITHUB_API_URL.")


def _hint(error: RefusedError, method: str, path: str) -> str:
    if error.status == 401:
        return "GITHUB_TOKEN is wrong or has expired."
    is_pages = path.startswith("pages")
    if error.status == 404 and not is_pages:
        return "Check the pull request's number, GITHUB_REPOSITORY and the token's access."
    if error.status == 403:
        permission = "pages" if is_pages else "pull-requests"
        access = "read" if method == "GET" and not is_pages else "write"
        return f"If the token lacks a permission, give the job `{permission}: {access}`."
    return ""
