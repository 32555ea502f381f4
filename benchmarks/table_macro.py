"""The baseline's macro: what one would write without tokdocs."""

import json
from pathlib import Path


def define_env(env):
    @env.macro
    def table(name):
        rows = json.loads((Path(env.project_dir) / f"{name}.json").read_text())
        lines = ["| Token | ID | Category | Special | Roles |", "|---|---|---|---|---|"]
        for text, *rest in rows:
            cell = json.dumps(text, ensure_ascii=False)[1:-1].replace("|", "\\|")
            lines.append(f"| `{cell}` | {' | '.join(map(str, rest))} |")
        return "\n".join(lines)
