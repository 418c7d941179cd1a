import pytest

from graveyard.api import Commit, split_words, word_stem


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("parseHTTPReply_v2", "parse HTTP Reply v 2"),
        ("MAX_RETRY-count.py", "MAX RETRY count py"),
        ("getX", "get X"),
        ("añadirÁrbol", "añadir Árbol"),
        ("README中文", "README 中文"),
        ("для1", "для 1"),
        ("__", ""),
    ],
)
def test_a_name_splits_into_its_words(name, words):
    assert split_words(name) == words.split()


@pytest.mark.parametrize(
    "forms",
    [
        "Scanner scanning scans scan",
        "validate validation validator validated",
        "save saving saved saves",
        "play player playing plays",
        "query queries queried",
        "class classes",
        "setting settings",
    ],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(set(map(word_stem, forms.split()))) == 1


@pytest.mark.parametrize("words", ["settings set", "user use", "string strong"])
def test_other_words_have_other_stems(words):
    assert len(set(map(word_stem, words.split()))) == 2


@pytest.mark.parametrize(
    ("subject", "lesson"),
    [
        ("Finish Chapter 12", "Chapter 12"),
        ("homework #3 done", "homework #3"),
        ("ch. 4", "ch. 4"),
        ("Add a page for each lesson", None),
        ("Fetch 4 at a time", None),
    ],
)
def test_a_commit_names_its_lesson(subject, lesson):
    assert Commit("0" * 40, (), "Ada", "ada@example.test", 0, subject).lesson == lesson
