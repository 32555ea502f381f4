"""The one comment that a pull request gets: a line about the preview, then the changes."""

import logging
from collections.abc import Iterable
from urllib.parse import quote

from tokdocs.base.token_text import printable
from tokdocs.hosting.github import Comment, GitHub

log = logging.getLogger("tokdocs")

MARKER = "<!-- tokdocs -->\n"


def preview_line(url: str | None, commit: str | None, prefix: str) -> str:
    """The comment's first line. `url` is None if no preview was published."""
    # The commit shows that the comment is behind when a later push fails to build.
    of_commit = f" of {commit}" if commit else ""
    if url:
        preview, changes = f"**[Open the preview]({url})**", f"{url}{quote(prefix)}changes/"
        return f"{preview}{of_commit}, or [its changes]({changes}). It can take a minute to appear."
    where = "The workflow's run says why, and has the site as an artifact."
    return f"No preview{of_commit} was published. {where}"


def update_comment(
    github: GitHub, pull_request: int, author: str, line: str, changes: str | None
) -> None:
    """Post or edit the author's comment. Without `changes`, only an earlier one's line changes."""
    existing = list(github.comments(pull_request))
    own = _own_comment(existing, author)
    if changes is None:
        if own is None:
            log.info("Pull request %d has no comment to update.", pull_request)
            return
        changes = own.body.partition("\n\n")[2]
    body = f"{MARKER}{line}\n\n{changes.strip()}".strip()
    if own is None:
        newest = max((comment.id for comment in existing), default=0)
        posted = github.add_comment(pull_request, body, after=newest)
        log.info("Commented on pull request %d.", pull_request)
        if not _own_comment([posted], author):
            advice = "Pass that as --author, or each run will add a comment."
            log.warning("the token belongs to %s. %s", printable(posted.author), advice)
    elif own.body.strip() == body:
        log.info("The comment on pull request %d is up to date.", pull_request)
    else:
        github.edit_comment(own, body)
        log.info("Updated the comment on pull request %d.", pull_request)


def _own_comment(comments: Iterable[Comment], author: str) -> Comment | None:
    # Anyone can type the marker, and other workflows share the author: both must match.
    by_author = (comment for comment in comments if comment.author.lower() == author.lower())
    return next((comment for comment in by_author if comment.body.startswith(MARKER)), None)
