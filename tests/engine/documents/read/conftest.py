import pytest

from tallyroom.engine.documents.read.formats import read_document


@pytest.fixture
def file(tmp_path):
    def file(name, content, encoding="utf-8"):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        else:
            content.save(path)
        return path

    return file


@pytest.fixture
def read(file):
    """In this process, which is quicker than the child that the product uses."""
    return lambda *what: read_document(file(*what), None, lambda page, pages: None)
