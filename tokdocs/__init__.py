"""Reference pages, comparisons and checks for a model's special tokens."""

from tokdocs.api import check, diff, load
from tokdocs.changes import Change, Diff
from tokdocs.checks import Finding, Report
from tokdocs.errors import InputError
from tokdocs.model import Meaning, Model
from tokdocs.tokenizer import Token

__all__ = [
    "Change",
    "Diff",
    "Finding",
    "InputError",
    "Meaning",
    "Model",
    "Report",
    "Token",
    "check",
    "diff",
    "load",
]
