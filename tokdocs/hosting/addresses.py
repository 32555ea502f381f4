"""The web addresses and folders of the site and its previews."""

import os
import re

from tokdocs.base.errors import bad_input

PREVIEWS = "previews"

_PREVIEW = re.compile(rf"{PREVIEWS}/pr-([1-9][0-9]*)/")
_REPOSITORY = re.compile(r"([\w-]+)/(?!\.+$)([\w.-]+)", re.ASCII)
# Narrow on purpose: the address goes into a Markdown link as it is.
_ADDRESS = re.compile(r"https?://[\w.-]+(:\d+)?(/[\w.~%+/-]*)?", re.ASCII)


def preview_folder(pull_request: int | None) -> str:
    """The preview's path below the site, with a closing slash. It is empty for the site itself."""
    return f"{PREVIEWS}/pr-{pull_request}/" if pull_request else ""


def preview_of(path: str) -> int | None:
    """The pull request whose preview holds this file, if any does."""
    match = _PREVIEW.match(path)
    return int(match[1]) if match else None


def repository() -> tuple[str, str]:
    """The owner and the name of the repository that the workflow runs in."""
    match = _REPOSITORY.fullmatch(os.environ.get("GITHUB_REPOSITORY", ""))
    if match is None:
        raise bad_input("GITHUB_REPOSITORY", "set it to OWNER/NAME, as GitHub Actions does.")
    return match[1], match[2]


def site_url(pull_request: int | None = None) -> str:
    """The address of the site or of a preview, with a closing slash."""
    if root := os.environ.get("TOKDOCS_PAGES_URL", "").strip():
        if not _ADDRESS.fullmatch(root):
            cause = "must be a plain address such as https://docs.example.org/tokens/."
            raise bad_input("TOKDOCS_PAGES_URL", cause)
    elif os.environ.get("GITHUB_SERVER_URL", "https://github.com") != "https://github.com":
        raise bad_input("TOKDOCS_PAGES_URL", "outside github.com, set it to the site's address.")
    else:
        owner, name = repository()
        host = f"{owner.lower()}.github.io"
        root = f"https://{host}/{'' if name.lower() == host else name}"
    return f"{root.rstrip('/')}/{preview_folder(pull_request)}"
