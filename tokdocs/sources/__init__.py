"""Where files come from: a folder, the Hub or a git revision."""
