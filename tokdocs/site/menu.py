"""The top of the site. Every page repeats the navigation, so it never grows: tabs lead on."""

LOOK_UP = {
    "find/": "Find a token",
    "inspect/": "Inspect a prompt",
    "vocabulary/": "Vocabulary",
    "glossary/": "Glossary",
}
"""The titles of the pages that share a row of tabs, by path."""

MENU = {
    "Models": ("models/",),
    "Compare": ("compare/",),
    "Look up": tuple(LOOK_UP),
    "Checks": ("checks/",),
    "Changes": ("changes/",),
}
"""Each link leads to its first path, and stands for every page at or below any of them."""
