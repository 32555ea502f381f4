from tests.formats.samples import read  # noqa: F401 (a fixture)
