"""`tokdocs init`: chooses the files of a new site, and tells the user what is left to do."""

import ipaddress
import json
import os
import re
import shutil
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from textwrap import indent
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

from tokdocs.base.errors import bad_input, shown_path
from tokdocs.base.paths import real_path
from tokdocs.base.token_text import printable
from tokdocs.hosting.existing_files import ExistingFiles, existing_files

REQUIREMENTS = ".github/tokdocs-requirements.txt"
_WORKFLOWS = ("tokdocs-pages.yml", "tokdocs-preview.yml")
_EXAMPLE = ("tokdocs.yml", "tokenizer_config.json")
_PLAIN_URL = re.compile(r"[\w.~%+/@:=-]+", re.ASCII)

Content = str | dict[str, str]
"""A file's text, or the text of each file in a folder."""

# Square brackets, since workflows are full of braces.
_TEMPLATES = Environment(
    loader=PackageLoader("tokdocs.hosting"),
    block_start_string="[%",
    block_end_string="%]",
    variable_start_string="[[",
    variable_end_string="]]",
    comment_start_string="[#",
    comment_end_string="#]",
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters["yaml"] = lambda text: json.dumps(printable(text), ensure_ascii=False)


def workflows(branch: str = "main", config: str = "mkdocs.yml") -> dict[str, str]:
    """The workflows by path. `config` is the site's file, from the top of the repository."""
    context = {"branch": branch, "config": config, "requirements": REQUIREMENTS}
    return {f".github/workflows/{name}": _render(f"{name}.jinja", **context) for name in _WORKFLOWS}


def theme() -> str:
    """The `theme` setting of a new site, as YAML."""
    return _render("theme.yml")


def init(folder: Path) -> list[str]:
    """Write the files that the folder lacks, and return the paragraphs of a report on that.

    Running it again completes an interrupted run.
    """
    folder = real_path(folder)
    found, requirement = existing_files(folder), own_requirement()
    config = found.config or folder / "mkdocs.yml"
    in_repository = _relative(config, found.repository or folder)
    planned: dict[Path, Content] = {
        **_first_content(found),
        folder / ".gitignore": "/site/\n",
        folder / REQUIREMENTS: _render("requirements.txt.jinja", requirement=requirement),
        **{folder / name: t for name, t in workflows(found.main_branch, in_repository).items()},
        # Last, because a folder that has this file is taken for a site and gets no home page.
        config: _render(
            "mkdocs.yml.jinja",
            name=folder.name,
            docs_dir=found.docs_dir.name,
            **_model_settings(folder, found),
        ),
    }
    for parent in (parent for path in planned for parent in path.parents):
        if os.path.lexists(parent) and not parent.is_dir():
            raise bad_input(parent, "this folder cannot be made: a file has its name.")
    written, skipped = [], []
    for path, content in planned.items():
        files = [path] if isinstance(content, str) else [path / name for name in content]
        if _create(path, content):
            written += [f"wrote    {_shown(file)}" for file in files]
        else:
            skipped += [f"skipped  {_shown(file)} (it exists)" for file in files]
    return ["\n".join(written + skipped), *_advice(folder, found, requirement)]


def _create(path: Path, content: Content) -> bool:
    """Write a draft and rename it, so that it appears complete. False if the path exists."""
    if os.path.lexists(path):
        return False
    draft = path.with_name(f".{path.name}.tokdocs-draft")
    texts = {"": content} if isinstance(content, str) else content
    try:
        if draft.is_dir():  # left by a run that was interrupted
            shutil.rmtree(draft)
        draft.unlink(missing_ok=True)
        for name, text in texts.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode(errors="backslashreplace"))
        if is_free := not os.path.lexists(path):
            draft.rename(path)
    except OSError as error:
        raise bad_input(path, f"cannot be written: {error.strerror}.") from error
    return is_free


def _model_settings(folder: Path, found: ExistingFiles) -> dict[str, object]:
    """The plugin's `specs_dir` setting, and `sources` for the models outside that folder."""
    sources = [_relative(path, folder) for path in found.neighbours]
    return {"specs_dir": _relative(found.specs_dir, folder), "sources": sources}


def _first_content(found: ExistingFiles) -> dict[Path, Content]:
    """A home page for a new site, and an example for one that has no model."""
    content: dict[Path, Content] = {}
    if not found.config:
        # MkDocs takes either name for the home page, and warns if it finds both.
        readme = found.docs_dir / "README.md"
        content[readme if readme.exists() else readme.with_name("index.md")] = _render("index.md")
    if not found.has_specs and not found.neighbours:
        # Created as one folder, because a part of it would pass for the user's own specs.
        content[found.specs_dir / "example"] = {n: _render(f"example/{n}") for n in _EXAMPLE}
    return content


def _advice(folder: Path, found: ExistingFiles, requirement: str | None) -> Iterator[str]:
    if found.config:
        models = _model_settings(folder, found)
        settings = _setting_lines(found.config)
        wanted = ["TOKDOCS_SITE_URL", "TOKDOCS_BASE_REF"]
        if found.neighbours:
            wanted.append("sources")
        elif models["specs_dir"] != "specs":
            wanted.append("specs_dir")
        if not all(any(word in line for line in settings) for word in wanted):
            lines = indent(_render("settings.yml.jinja", **models), "    ")
            yield (
                f"Merge these settings into {_shown(found.config)}. Keep your other plugins. If "
                f"you have a site_url, write it in place of the first null:\n\n{lines.rstrip()}"
            )
            yield f"Add your site's other packages to {_shown(folder / REQUIREMENTS)}."
    if found.neighbours:
        names = ", ".join(printable(path.name) for path in found.neighbours)
        yield f"The site documents {names}. To change that, edit `sources` in its configuration."
    if not any(line.strip("/") == "site" for line in _setting_lines(folder / ".gitignore")):
        yield f"Add /site/ to {_shown(folder / '.gitignore')}."
    if not _setting_lines(folder / REQUIREMENTS):
        yield (
            f"Before you push, say in {_shown(folder / REQUIREMENTS)} where to get tokdocs, as\n"
            f"`{requirement or 'tokdocs @ git+https://HOST/OWNER/REPOSITORY@COMMIT'}`. "
            "It is not on PyPI, so the workflows fail until you do."
        )
    if found.repository and found.repository != folder:
        yield (
            f"GitHub reads workflows only at the top of a repository. Move what "
            f"{_shown(folder / '.github')} holds to {_shown(found.repository / '.github')}."
        )
    config = found.config or folder / "mkdocs.yml"
    option = "" if config == Path.cwd() / "mkdocs.yml" else f" -f {_shown(config)}"
    yield (
        f"Run `mkdocs serve{option}` to see the site. After the first push, set GitHub Pages to "
        "deploy from the branch gh-pages, and run the workflow again."
    )


def _setting_lines(file: Path) -> list[str]:
    """The lines that are neither blank nor comments."""
    try:
        lines = map(str.strip, file.read_text("utf-8", errors="replace").splitlines())
    except OSError:
        return []
    return [line for line in lines if line and not line.startswith("#")]


def _render(template: str, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(context)


def _relative(path: Path, start: Path) -> str:
    return Path(os.path.relpath(path, start)).as_posix()


def _shown(path: Path) -> str:
    return printable(shown_path(path))


def own_requirement() -> str | None:
    """The requirement that installs this copy, if it came from an address that others can use."""
    try:
        return requirement(metadata.distribution("tokdocs").read_text("direct_url.json") or "")
    except metadata.PackageNotFoundError:
        return None


def requirement(direct_url: str) -> str | None:
    """A requirements line, without credentials, from an installer's direct_url.json."""
    try:
        record = json.loads(direct_url)
        parts = urlsplit(record["url"])
        # A query may be a signature, and a runner has no key for ssh.
        if parts.scheme != "https" or parts.query or not _is_public_host(parts.hostname or ""):
            return None
        url = f"https://{parts.netloc.rpartition('@')[2]}{parts.path}"
        options = {}
        if vcs := record.get("vcs_info"):
            url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
        elif digest := record["archive_info"].get("hashes", {}).get("sha256"):
            options["sha256"] = digest
        if record.get("subdirectory"):
            options["subdirectory"] = record["subdirectory"]
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
    pairs = [f"{key}={value}" for key, value in options.items()]
    if not all(map(_PLAIN_URL.fullmatch, [url, *pairs])):
        return None
    return f"tokdocs @ {url}{'#' if pairs else ''}{'&'.join(pairs)}"


def _is_public_host(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".localhost", ".local", ".internal"))
