"""Rebuild chapter 17's dictionary, queries and embeddings: python -m tools.wordnet [FOLDER].

FOLDER holds WordNet 3.0's database files; by default, those of Debian's wordnet-base.
It needs sentence-transformers, which downloads the model on first use.
"""

import re
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from knnlib import pairwise_distances
from knnlib.datasets.wordnet import ENTRIES, QUERIES, VECTORS

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DEBIAN_FOLDER = Path("/usr/share/wordnet")
WORDS, QUERIES_OF_A_KIND = 6000, 400

# WordNet's lexicographer files for nouns, which it numbers from 3. It calls the first "Tops".
TOPICS = (  # noqa: SIM905
    "general act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
).split()

# Written and labeled by a language model, before any search was run. They illustrate, and no
# score in the book uses them. The last two answers are not in the dictionary.
DESCRIPTIONS = {
    "the doctor who fixes your teeth": "dentist",
    "lying awake all night": "insomnia",
    "what you hold over your head when it rains": "umbrella",
    "a black and white bird that swims but cannot fly": "penguin",
    "a tube for looking at the stars": "telescope",
    "the cold box in the kitchen": "refrigerator",
    "someone who lives next door": "neighbor",
    "when everything costs more each year": "inflation",
    "when the ground shakes and buildings fall": "earthquake",
    "a place to borrow books": "library",
    "the sweet stuff that bees make": "honey",
    "your mother's brother": "uncle",
    "a woman whose husband has died": "widow",
    "money that you owe": "debt",
    "wanting what someone else has": "envy",
    "a long time with no rain": "drought",
    "the first meal of the day": "breakfast",
    "a thing with rungs for climbing": "ladder",
    "a spotted African animal with a very long neck": "giraffe",
    "a mountain that spits fire": "volcano",
}


def records(file: Path) -> list[str]:
    """The lines of a database file, without the indented license at its top."""
    return [line for line in file.read_text("utf-8").splitlines() if not line.startswith(" ")]


def read_nouns(folder: Path) -> pd.DataFrame:
    """One row for each meaning of a noun, with those of its names whose first sense it is."""
    index = [line.split() for line in records(folder / "index.noun")]
    first_sense = {fields[0]: fields[-int(fields[2])] for fields in index}
    nouns = []
    for line in records(folder / "data.noun"):
        head, gloss = line.split(" | ", 1)
        offset, topic, _, count, *rest = head.split()
        word, *others = rest[: 2 * int(count, 16) : 2]
        synonyms = [name for name in others if first_sense[name.lower()] == offset]
        nouns.append(
            {
                "word": word,
                "definition": gloss.split('"')[0].strip(" ;:"),
                "topic": TOPICS[int(topic) - 3],
                "synonym": synonyms[0].replace("_", " ") if synonyms else None,
                "example": next(iter(re.findall('"([^"]+)"', gloss)), None),
                # A usage note (";u") marks slurs, obscenities, slang and trade names.
                "usable": first_sense.get(word) == offset and ";u" not in rest,
            }
        )
    return pd.DataFrame(nouns)


def shuffled(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """The rows in an order that looks random, and is the same under every library version."""
    checksums = [zlib.crc32(text.encode()) for text in table[column]]
    return table.iloc[np.argsort(checksums, kind="stable")]


def common_nouns(folder: Path) -> pd.DataFrame:
    """The plain words that occur most often in WordNet's tagged texts and its definitions."""
    nouns = read_nouns(folder)
    uses = Counter(re.findall("[a-z]+", " ".join(nouns["definition"])))
    for key, _, count in map(str.split, records(folder / "cntlist.rev")):
        if "%1" in key:  # a noun
            uses[key.split("%")[0]] += int(count)
    plain = shuffled(nouns[nouns["usable"] & nouns["word"].str.fullmatch("[a-z]{3,}")], "word")
    common = plain.assign(uses=plain["word"].map(uses)).nlargest(WORDS, "uses")
    return common.assign(text=common["word"] + ": " + common["definition"]).sort_values("word")


def queries_for(entries: pd.DataFrame) -> pd.DataFrame:
    """Synonyms and example sentences that belong to one entry each, then the descriptions."""
    queries = []
    for kind in ["synonym", "example"]:
        usable = entries.dropna(subset=kind).drop_duplicates(kind, keep=False)
        chosen = shuffled(usable, kind).head(QUERIES_OF_A_KIND)
        queries += [(row[kind], kind, row["word"]) for _, row in chosen.iterrows()]
    queries += [(text, "description", word) for text, word in DESCRIPTIONS.items()]
    return pd.DataFrame(queries, columns=["text", "kind", "answer"])


def embed(texts: list[str]) -> np.ndarray:
    """The model's own 32-bit embeddings."""
    from sentence_transformers import SentenceTransformer

    return np.asarray(SentenceTransformer(MODEL, device="cpu").encode(texts))


def in_8_bits(vectors: np.ndarray) -> np.ndarray:
    """Stretch each row until its largest number is 127 or -127, and round."""
    return np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)


def main(folder: Path) -> None:
    """Write the three data files."""
    entries = common_nouns(folder)
    queries = queries_for(entries)
    vectors = embed([*entries["text"], *queries["text"]])

    distances = pairwise_distances(vectors[WORDS:], vectors[:WORDS], metric="cosine")
    places = pd.DataFrame(distances, columns=entries["word"]).rank(axis=1, method="min")
    found = [places[word][row] if word in places else None for row, word in queries.answer.items()]
    queries["place_in_32_bits"] = pd.array(found, dtype="Int64")

    gzip: dict = {"method": "gzip", "mtime": 0}  # no date, so that equal data gives equal bytes
    entries[["word", "text", "topic"]].to_csv(ENTRIES, index=False, compression=gzip)
    queries.to_csv(QUERIES, index=False)
    np.savez_compressed(VECTORS, vectors=in_8_bits(vectors))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DEBIAN_FOLDER)
