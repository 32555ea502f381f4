"""Runs a workflow file as GitHub would: its `run:` steps for real, and stand-ins for its actions.

Each job gets a fresh checkout and the permissions it asks for. `pip install` is feigned, and the
programs that it installs call back into this process, where everything is imported already.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import yaml

from tests.hosting.api import REPOSITORY
from tests.hosting.programs import invoke
from tests.support import git, write_files

_PYTHON = """#!/bin/sh
[ "$1 $2 $3 $4" = "-m pip install --requirement" ] && [ -f "$5" ] || exit 1
if grep -q '^[^#]' "$5"; then
  ln -s program "${0%/*}/tokdocs"
  ln -s program "${0%/*}/mkdocs"
fi
"""
_REAL_PROGRAM = f"""#!/bin/sh
exec "{sys.executable}" -m "${{0##*/}}" "$@"
"""
_CALLBACK = """#!/usr/bin/env bash
env -0 > "$MACHINE/environment"
printf '%s\\0' "$PWD" "${0##*/}" "$@" > "$MACHINE/call"
echo >&"$CALLS"
read -r status <&"$CALLS"
cat "$MACHINE/stdout"
cat "$MACHINE/stderr" >&2
exit "$status"
"""


def run_script(script, machine, work, env):
    """The status and output of a step's script, whose calls to `_CALLBACK` are answered here."""
    ours, theirs = socket.socketpair()
    env = env | {"MACHINE": str(machine), "CALLS": str(theirs.fileno())}
    with ours, (machine / "log").open("wb") as log:
        with theirs:
            shell = subprocess.Popen(
                ["bash", "-e", "-c", script],
                cwd=work,
                env=env,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
            )
        while ours.recv(1):
            ours.sendall(b"%d\n" % answer_call(machine))
    return shell.wait(), (machine / "log").read_text()


def answer_call(machine):
    (folder, name, *arguments), variables = (
        (machine / file).read_text().split("\0")[:-1] for file in ("call", "environment")
    )
    environment = dict(variable.split("=", 1) for variable in variables)
    with chdir(folder), patch.dict(os.environ, environment, clear=True):
        result = invoke(name, *arguments)
    write_files(machine, {"stdout": result.stdout, "stderr": result.stderr})
    return result.exit_code


def evaluate(expression, context):
    """Values, `==`, `!=`, `&&` and `||`: all that the workflows use."""
    if "||" in expression:
        first, second = expression.split("||", 1)
        return evaluate(first, context) or evaluate(second, context)
    if "&&" in expression:
        first, second = expression.split("&&", 1)
        return evaluate(first, context) and evaluate(second, context)
    if match := re.fullmatch(r"(.+) (==|!=) (.+)", expression.strip()):
        return (evaluate(match[1], context) == evaluate(match[3], context)) == (match[2] == "==")
    expression = expression.strip()
    return expression[1:-1] if expression.startswith("'") else context[expression]


def expand(mapping, context):
    return {
        key: re.sub(r"\$\{\{(.+?)}}", lambda m: str(evaluate(m[1], context)), str(value))
        for key, value in (mapping or {}).items()
    }


@dataclass
class Run:
    artifacts: Path
    passed: dict = field(default_factory=dict)
    """By job. One that was skipped is absent."""
    log: str = ""
    summary: str = ""


class Runner:
    def __init__(self, remote, api, folder, lfs=None):
        self.remote, self.api, self.folder, self.lfs = remote, api, folder, lfs
        api.pages_tip = remote.tip
        self.variables = dict.fromkeys(
            ["vars.TOKDOCS_PAGES_URL", "vars.TOKDOCS_PUBLIC_SITE", "secrets.HF_TOKEN"], ""
        )
        self.private = False
        self.starts_processes = False
        remote.hook("pre-receive", '[ "${CONTENTS_PERMISSION:-write}" = write ]')

    def push(self):
        return self._run("tokdocs-pages.yml", "refs/heads/main", {}, fork=False)

    def pull_request(self, action, number, branch, source=REPOSITORY, author="author"):
        bare, ref = self.remote.bare, f"refs/pull/{number}/merge"
        self.api.states[number] = "closed" if action == "closed" else "open"
        tree = git(bare, "merge-tree", "--write-tree", "main", branch)
        git(bare, "update-ref", ref, git(bare, "commit-tree", tree, "-pmain", "-p", branch, "-mM"))
        event = {
            "action": action,
            "repository.default_branch": "main",
            "pull_request.number": number,
            "pull_request.user.login": author,
            "pull_request.head.sha": self.remote.tip(branch),
            "pull_request.head.repo.full_name": source,
        }
        return self._run("tokdocs-preview.yml", ref, event, fork=source != REPOSITORY)

    def _run(self, name, ref, event, fork):
        workflow = yaml.safe_load(git(self.remote.bare, "show", f"{ref}:.github/workflows/{name}"))
        if event:  # YAML reads the key `on` as true
            assert event["action"] in workflow[True]["pull_request"]["types"]
        context = {f"github.event.{key}": value for key, value in event.items()}
        context |= {"github.repository": REPOSITORY, **self.variables}
        run = Run(Path(mkdtemp(dir=self.folder)))
        for job_name, job in workflow["jobs"].items():
            ready = "needs" not in job or run.passed.get(job["needs"])
            if ready and ("if" not in job or evaluate(job["if"], context)):
                permissions = {k: "read" if fork else v for k, v in job["permissions"].items()}
                run.passed[job_name] = self._job(run, workflow, job, ref, context, permissions)
        return run

    def _job(self, run, workflow, job, ref, context, permissions):
        machine = Path(mkdtemp(dir=self.folder))
        work = write_files(machine / REPOSITORY, {})
        write_files(machine, {"bin/python": _PYTHON, "env": "", "summary": "", "temp/.keep": ""})
        (machine / "event").write_text(json.dumps({"repository": {"private": self.private}}))
        (machine / "bin/program").write_text(_REAL_PROGRAM if self.starts_processes else _CALLBACK)
        for program in (machine / "bin").iterdir():
            program.chmod(0o755)
        context = context | {
            "steps.publish.outputs.published": "",
            "steps.unpublish.outputs.removed": "",
            "github.sha": "0" * 40,
            "runner.temp": machine / "temp",
            "github.token": "-".join(
                ["secret", *(permissions.get(name, "none") for name in ("pull-requests", "pages"))]
            ),
        }
        path = [p for p in os.get_exec_path() if not shutil.which("tokdocs", path=p)]
        env = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"} | {
            "PATH": os.pathsep.join([str(machine / "bin"), *path]),
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "RUNNER_TEMP": str(machine / "temp"),
            "GITHUB_ENV": str(machine / "env"),
            "GITHUB_EVENT_PATH": str(machine / "event"),
            "GITHUB_OUTPUT": str(machine / "output"),
            "GITHUB_STEP_SUMMARY": str(machine / "summary"),
            "CONTENTS_PERMISSION": permissions.get("contents", "none"),
            **expand(workflow["env"], context),
        }
        passed = True
        for step in job["steps"]:
            prefix, condition = f"steps.{step.get('id')}", step.get("if")
            context[f"{prefix}.outcome"] = "skipped"
            if condition != "${{ !cancelled() }}" and not (
                passed and (condition is None or evaluate(condition, context))
            ):
                continue
            if "uses" in step:
                self._action(run, step["uses"], expand(step.get("with"), context), work, ref)
                continue
            env |= dict(line.split("=", 1) for line in (machine / "env").read_text().splitlines())
            (machine / "output").write_text("")
            own = env | expand(step.get("env"), context)
            status, output = run_script(step["run"], machine, work, own)
            run.log += output
            passed = passed and status == 0
            context[f"{prefix}.outcome"] = "failure" if status else "success"
            for line in (machine / "output").read_text().splitlines():
                name, value = line.split("=", 1)
                context[f"{prefix}.outputs.{name}"] = value
        run.summary += (machine / "summary").read_text()
        return passed

    def _action(self, run, uses, inputs, work, ref):
        match uses.partition("@")[0]:
            case "actions/checkout":
                git(work, "init", "--initial-branch=unborn")
                git(work, "remote", "add", "origin", self.remote.bare.as_uri())
                depth = f"--depth={inputs.get('fetch-depth', 1)}"
                git(work, "fetch", depth, "origin", inputs.get("ref", ref))
                git(work, "switch", "--detach", "FETCH_HEAD")
                if self.lfs:
                    self.lfs.let_in(work, git)
            case "actions/upload-artifact":
                shutil.copytree(inputs["path"], run.artifacts / inputs["name"])
            case "actions/download-artifact":
                shutil.copytree(run.artifacts / inputs["name"], inputs["path"])
            case other:
                assert other in ("actions/setup-python", "actions/cache", "actions/cache/restore")
