import threading
from contextlib import closing

import pytest

from tallyroom.engine.documents import vectors
from tallyroom.engine.documents.library import Library
from tallyroom.models.errors import Cancelled, ModelError
from tallyroom.models.job import Job
from tests.shelves import Shelf, WordEmbedder

BY_MEANING = "mend automobile"


@pytest.fixture
def shelf():
    shelf = Shelf()
    shelf.put("garage.txt", "We repair your car.", source="town")
    shelf.put("leave.txt", "Staff have 25 days of annual leave.")
    shelf.put("假期.txt", "员工每年享有十天年假，病假另计。")
    for number in range(60):
        shelf.put(f"note {number}.txt", f"Shelf {number} holds crate {number * 7} of bolts.")
    return shelf


@pytest.fixture
def installed():
    return [WordEmbedder()]


@pytest.fixture
def opened(tmp_path, shelf, installed, monkeypatch):
    monkeypatch.setattr(vectors, "_FEW", 5)  # so that even these few are searched through the graph
    return lambda: closing(Library(tmp_path / "index", shelf, lambda: installed[0]))


@pytest.fixture
def library(opened):
    with opened() as library:
        yield library


def first(library, question, scope=None):
    return library.search(question, Job(), scope).hits[0].passage.document.file


@pytest.mark.parametrize(("question", "file"), [("How much annual leave?", "leave.txt"), ("年假有几天？", "假期.txt")])
def test_a_clear_match_of_words_never_waits_for_the_embedder(library, installed, question, file):
    assert first(library, question) == file
    assert (installed[0].questions, installed[0].passages) == (0, 0)


def test_meaning_finds_what_words_miss_whether_or_not_it_was_embedded_before(library):
    before = library.search(BY_MEANING, Job())
    library.embed(Job())
    assert before.hits[0].passage.document.file == "garage.txt"
    assert library.search(BY_MEANING, Job()).hits[0] == before.hits[0]


def test_a_search_says_why_it_was_by_words_alone(library, installed, monkeypatch):
    monkeypatch.setattr("tallyroom.engine.documents.library.EMBEDDED_ON_DEMAND", 10)
    assert library.search("bolts", Job()).note == "indexing"
    library.embed(Job())
    assert library.search("bolts", Job()).note == ""

    def fail(texts, job):
        raise ModelError("no memory")

    installed[0].embed = fail
    assert library.search("bolts", Job()).note == "embedder failed"
    installed[0] = None
    found = library.search("bolts", Job())
    assert (found.note, len(found.hits), library.pending) == ("no embedder", 8, 0)


def test_a_scope_holds_for_words_and_for_meaning(library):
    library.embed(Job())
    assert first(library, "annual leave", {"town"}) == "garage.txt"
    assert "garage.txt" not in [hit.passage.document.file for hit in library.search(BY_MEANING, Job(), {"files"}).hits]
    assert library.match("annual leave", {"town"}).missing == ("annual", "leave")


def test_embedding_goes_on_where_it_was_stopped(opened, installed):
    job = Job(lambda progress: job.stop() if progress.stage == "Indexing by meaning" and progress.fraction else None)
    with opened() as library, pytest.raises(Cancelled):
        library.embed(job)
    with opened() as library:
        assert 0 < library.pending < 63
        library.embed(Job())
        assert (library.pending, installed[0].passages) == (0, 63)


def test_embedding_waits_while_it_is_paused_and_ends_when_the_library_closes(library, installed):
    ended = []

    def embed():
        with pytest.raises(Cancelled):
            library.embed(Job())
        ended.append(True)

    with library.paused():
        (thread := threading.Thread(target=embed)).start()
        assert first(library, "annual leave") == "leave.txt"
        library.close()
    thread.join()
    assert (ended, installed[0].passages) == ([True], 0)


def test_another_embedder_embeds_everything_again(library, installed):
    library.embed(Job())
    installed[0] = WordEmbedder("second", size=48)
    assert library.pending == 63
    assert first(library, BY_MEANING) == "garage.txt"


@pytest.mark.parametrize("name", ["passages.sqlite", "vectors.hnsw"])
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:200] + b"\xff" * (len(data) - 200)])
def test_a_damaged_index_is_built_again(opened, tmp_path, name, damage):
    with opened() as library:
        library.embed(Job())
    (path := tmp_path / "index" / name).write_bytes(damage(path.read_bytes()))
    with opened() as library:
        assert first(library, BY_MEANING) == "garage.txt"


@pytest.mark.parametrize("others", [0, 40])
def test_a_removed_document_leaves_neither_text_nor_vector(opened, shelf, installed, tmp_path, others):
    secret = "The quokka merger closes on Friday."
    shelf.put("secret.txt", secret)
    half = installed[0].vector(secret).astype("<f2")
    traces = [b"quokka", half.tobytes()[:32], half.astype("<f4").tobytes()[:32]]

    def left():
        return [any(trace in path.read_bytes() for path in (tmp_path / "index").iterdir()) for trace in traces]

    with opened() as library:
        library.embed(Job())
    assert left() == [True] * 3
    for file in ["secret.txt", *(f"note {number}.txt" for number in range(others))]:
        shelf.remove(file)
    with opened() as library:
        library.sync(Job())
        assert left() == [False] * 3
        assert first(library, "quokka merger") != "secret.txt"
        assert first(library, BY_MEANING) == "garage.txt"
        library.embed(Job())
    assert left() == [False] * 3


def test_a_changed_document_is_found_as_it_is_now(library, shelf):
    library.embed(Job())
    shelf.put("leave.txt", "Staff have 30 days of annual leave.")
    assert library.pending == 1
    assert "30 days" in library.search("annual leave", Job()).hits[0].passage.text


def test_a_match_says_how_much_of_a_question_the_documents_have(library, installed):
    covered, half = library.match("How many days of annual leave?"), library.match("Is annual leave paid in euros?")
    assert (covered.coverage, covered.title, covered.document.file) == (pytest.approx(1), 1, "leave.txt")
    assert (half.coverage, half.missing) == (pytest.approx(0.5, abs=0.01), ("paid", "euros"))
    assert (
        library.match("员工的年假有多少天？").coverage
        > 0.9
        > 0.3
        > library.match("上个月华东区的销售额是多少？").coverage
    )
    assert library.match("?").coverage == installed[0].questions == 0
