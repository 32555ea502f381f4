"""`python -m tokdocs`."""

from tokdocs.cli import main

main(prog_name="tokdocs")
