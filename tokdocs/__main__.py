"""`python -m tokdocs`, and the `tokdocs` script."""

from tokdocs.cli import main
from tokdocs.run.sandbox import collect_rarely


def run() -> None:
    """Run the command in a process of its own."""
    collect_rarely()
    main(prog_name="tokdocs")


if __name__ == "__main__":
    run()
