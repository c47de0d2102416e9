import pytest

from core.tables import Options, read
from core.work import finish


@pytest.fixture
def reading(tmp_path):
    """Read text or bytes as a file. Keywords are those of `Options`."""

    def run(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return finish(read(path, Options(**options)))

    return run


@pytest.fixture
def table(reading):
    """The names, then the rows with the target last, of a table that must open."""

    def run(content, **options):
        result = reading(content, **options)
        assert result.problem is None
        data = result.dataset
        rows = [[*x, t] for x, t in zip(data.X.tolist(), data.y.tolist(), strict=True)]
        return [[*data.feature_names, data.target_name], *rows]

    return run


@pytest.fixture
def notes(reading):
    return lambda content, **options: "\n".join(map(str, reading(content, **options).notes))
