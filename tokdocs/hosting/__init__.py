"""Starts a site, and keeps it and its pull-request previews online."""
