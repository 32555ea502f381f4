"""Measures tokdocs against its targets: `python -m benchmarks CORPUS`."""
