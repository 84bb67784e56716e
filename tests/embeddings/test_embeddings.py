"""Chapter 17 against the real network. These need sentence-transformers and its model."""

import re

import numpy as np
import pytest

from knnlib import datasets
from tools.notebooks import ROOT, read_notebook
from tools.wordnet import DEBIAN_FOLDER, common_nouns, embed, in_8_bits, queries_for

NOTES = {
    "shop.txt": "We open at nine on weekdays.\n\nRefunds are paid within ten days of a return.\n",
    "café.txt": "The soup changes daily.\r\n\r\n\r\n\r\nDogs are welcome on the terrace.",
}


def test_fresh_embeddings_round_to_the_shipped_ones():
    entries, queries = datasets.load_wordnet()[0], datasets.load_wordnet_queries()[0]["text"]
    texts = [*entries[::500], entries.iloc[-1], *queries[::100], queries.iloc[-1]]
    gaps = np.abs(in_8_bits(embed(texts)) - datasets.wordnet_vectors(texts))
    assert gaps.max() <= 1  # another processor may round a borderline number the other way
    assert gaps.mean() < 0.01


@pytest.mark.skipif(not DEBIAN_FOLDER.is_dir(), reason="wordnet-base is not installed")
def test_the_tool_chooses_the_shipped_texts():
    entries = common_nouns(DEBIAN_FOLDER)
    assert list(entries["text"]) == list(datasets.load_wordnet()[0])
    assert list(entries["topic"]) == list(datasets.load_wordnet()[1])
    assert list(queries_for(entries)["text"]) == list(datasets.load_wordnet_queries()[0]["text"])


@pytest.mark.parametrize(("files", "results"), [(["shop.txt"], 2), (list(NOTES), 3)])
def test_the_chapters_lines_search_a_folder(files, results, tmp_path, monkeypatch, capsys):
    cells = read_notebook(ROOT / "book" / "17-words-and-meaning.ipynb").cells
    (code,) = re.findall(r"```python\n(.*?)```", "\n".join(c.source for c in cells), re.DOTALL)
    (tmp_path / "notes").mkdir()
    for name in files:
        (tmp_path / "notes" / name).write_bytes(NOTES[name].encode())
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    found = re.findall(r"^-?\d\.\d\d  (.*)", capsys.readouterr().out, re.MULTILINE)
    assert len(found) == results
    assert found[0].startswith("Refunds")
