"""The commands that start a site and put it online."""

import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import click

from tokdocs.base.errors import bad_input
from tokdocs.base.text_files import decode_file
from tokdocs.base.token_text import printable
from tokdocs.base.wording import listed
from tokdocs.cli.common import Command, config_option, optional_settings, write

log = logging.getLogger("tokdocs")


def _pull_request_option(text: str, *, required: bool = False) -> Callable[[Command], Command]:
    number = click.IntRange(min=1)
    return click.option("--pull-request", type=number, metavar="N", required=required, help=text)


_remote_option = click.option(
    "--remote", default="origin", show_default=True, help="The git remote to push to."
)
_branch_option = click.option(
    "--branch", default="gh-pages", show_default=True, help="The branch that is served."
)


@click.command()
@click.argument(
    "folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path)
)
def init(folder: Path) -> None:
    """Start a site and its GitHub workflows, overwriting nothing."""
    from tokdocs.hosting import scaffold

    write("\n\n".join(scaffold.init(folder)) + "\n")


@click.command("fetch-lfs")
@click.option("--base", metavar="REF", help="Also fetch the token files of this git revision.")
@config_option
def fetch_lfs(base: str | None, config_file: Path | None) -> None:
    """In CI, fetch token files and GGUF metadata from Git LFS.

    It also fetches those of the project's base_ref. GGUF files are left without their weights, so
    it runs only where the variable CI is true.
    """
    from tokdocs.hosting.lfs import fetch_token_files

    if os.environ.get("CI", "").lower() not in ("true", "1"):
        raise bad_input(
            "CI",
            "not set to true. This command leaves GGUF files without their weights, which suits "
            "only a checkout that is thrown away. In your own clone, run `git lfs pull`.",
        )
    settings = optional_settings(config_file)
    bases = filter(None, dict.fromkeys([base, settings.base_ref]))
    fetch_token_files(settings.root, bases, merge_base=settings.merge_base)


@click.command()
@_pull_request_option("Print the address of this pull request's preview.")
def url(pull_request: int | None) -> None:
    """Print the site's address on GitHub Pages.

    That is TOKDOCS_PAGES_URL if it is set. Otherwise it is derived from GITHUB_REPOSITORY.
    """
    from tokdocs.hosting.addresses import site_url

    write(f"{site_url(pull_request)}\n")


@click.command()
@click.argument("site", type=click.Path(path_type=Path))
@_pull_request_option("Publish as this pull request's preview, under previews/pr-N/.")
@_remote_option
@_branch_option
def publish(site: Path, pull_request: int | None, remote: str, branch: str) -> None:
    """Push a built site to the Pages branch, keeping the previews.

    In a private repository's workflow, it publishes only if TOKDOCS_PUBLIC_SITE is true or Pages is
    access-controlled. Asking Pages needs GITHUB_TOKEN and GITHUB_REPOSITORY.
    """
    from tokdocs.hosting import actions
    from tokdocs.hosting.addresses import preview_folder
    from tokdocs.hosting.branch import PagesBranch
    from tokdocs.hosting.built_site import built_for

    pages = PagesBranch.find(Path.cwd(), remote, branch)
    if not actions.may_publish():
        _warn(actions.NOT_PUBLISHED)
        if pages.has_pages():
            _warn(
                f"{branch} still has pages from earlier runs, and Pages serves them to everyone "
                "while it is on. To take them down, delete that branch."
            )
        elif not pull_request:
            pages.create()
        actions.set_output("published", "false")
        return
    changed = pages.publish(site, pull_request)
    actions.set_output("published", "true")
    folder = preview_folder(pull_request)
    message = "Published %s on %s." if changed else "Nothing to publish: %s on %s is up to date."
    log.info(message, folder or "the site", printable(f"{remote}/{branch}"))
    if folder and (address := built_for(site)) and not address.endswith(f"/{folder}"):
        log.warning(
            "this preview was built for %s, so some links lead out of it. In mkdocs.yml, "
            "set `site_url: !ENV [TOKDOCS_SITE_URL, null]`.",
            printable(address),
        )


@click.command()
@_pull_request_option("Remove this pull request's preview.")
@click.option("--closed", is_flag=True, help="Remove every preview whose pull request is closed.")
@_remote_option
@_branch_option
def unpublish(pull_request: int | None, closed: bool, remote: str, branch: str) -> None:
    """Remove previews from the Pages branch.

    --closed asks GitHub, and needs GITHUB_TOKEN and GITHUB_REPOSITORY.
    """
    from tokdocs.hosting.actions import set_output
    from tokdocs.hosting.addresses import preview_folder
    from tokdocs.hosting.branch import PagesBranch
    from tokdocs.hosting.github import GitHub

    if bool(pull_request) == closed:
        raise click.UsageError("Give either --pull-request N or --closed.")
    pages = PagesBranch.find(Path.cwd(), remote, branch)
    if pull_request:
        numbers = [pull_request]
    else:
        numbers = list(filter(GitHub.from_environment().is_closed, pages.previews()))
    if numbers and pages.remove(numbers):
        set_output("removed", "true")
        log.info("Removed %s.", listed(map(preview_folder, numbers)))
    else:
        log.info("No preview to remove.")


@click.command()
@_branch_option
def deploy(branch: str) -> None:
    """Ask GitHub Pages to serve the branch's latest commit.

    A push with a workflow's own token does not do that. Needs GITHUB_TOKEN and GITHUB_REPOSITORY.
    """
    from tokdocs.hosting.github import GitHub

    github = GitHub.from_environment()
    pages = github.pages()
    setup = f"In the repository's settings, under Pages, deploy from the branch {branch}, / (root)."
    if pages is None:
        # No error: the branch must exist before it can be chosen, so every first run ends here.
        _warn(f"GitHub Pages is off. {setup} Then run this again.")
    elif pages.source == (branch, "/"):
        github.request_pages_build()
        log.info("Asked GitHub Pages to build %s.", printable(branch))
    else:
        source = ":".join(pages.source) if pages.source else "GitHub Actions"
        raise bad_input("GitHub Pages", f"it publishes from {source}, not this site. {setup}")


def _warn(warning: str) -> None:
    """In a workflow, this is an annotation, which the run's page shows."""
    from tokdocs.hosting.actions import in_workflow

    if in_workflow():
        write(f"::warning::{printable(warning).replace('%', '%25')}\n")
    else:
        log.warning("%s", printable(warning))


@click.command()
@click.argument("changes", type=click.File("rb"), required=False)
@_pull_request_option("The pull request to comment on.", required=True)
@click.option("--commit", metavar="SHA", help="The commit that the preview shows.")
@click.option(
    "--preview/--no-preview", default=True, help="Link to the preview, or say that there is none."
)
@click.option("--closed", is_flag=True, help="Remove the preview's link from the comment.")
@click.option(
    "--author",
    metavar="LOGIN",
    default="github-actions[bot]",
    show_default=True,
    help="The account that GITHUB_TOKEN belongs to. Only its comment is edited.",
)
@config_option
def comment(
    changes: BinaryIO | None,
    pull_request: int,
    commit: str | None,
    preview: bool,
    closed: bool,
    author: str,
    config_file: Path | None,
) -> None:
    """Keep one comment on a pull request up to date.

    It contains the preview's link and CHANGES: a file written by `tokdocs diff --format markdown`,
    or - for standard input. Needs GITHUB_TOKEN and GITHUB_REPOSITORY.
    """
    from tokdocs.hosting.addresses import site_url
    from tokdocs.hosting.comment import preview_line, update_comment
    from tokdocs.hosting.github import GitHub

    if (changes is not None) == closed:
        raise click.UsageError("Give either CHANGES or --closed.")
    if commit is not None and not re.fullmatch(r"[0-9a-f]{7,64}", commit):
        raise click.BadParameter("not a commit's hash.", param_hint="--commit")
    github = GitHub.from_environment()
    if closed:
        line = "This pull request is closed, so it has no preview."
    elif preview:
        line = preview_line(site_url(pull_request), commit, optional_settings(config_file).prefix)
    else:
        line = preview_line(None, commit, "")
    update_comment(github, pull_request, author, line, _read_changes(changes) if changes else None)


def _read_changes(stream: BinaryIO) -> str:
    from tokdocs.reports.changes import COMMENT_BYTES

    file, data = Path(getattr(stream, "name", "-")), stream.read(COMMENT_BYTES + 1)
    # An empty file is what a failed `tokdocs diff` leaves, and must not replace a good comment.
    if not data.strip() or len(data) > COMMENT_BYTES:
        size = f"over {COMMENT_BYTES:,} bytes" if data.strip() else "empty"
        raise bad_input(file, f"{size}. Write it with `tokdocs diff --format markdown`.")
    return decode_file(data, file).replace("\r\n", "\n")


WORKFLOW_COMMANDS: list[click.Command] = [fetch_lfs, url, publish, unpublish, deploy, comment]
