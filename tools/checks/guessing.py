"""No rule that ignores the subject does much better than chance on the quick questions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from nbformat import NotebookNode

from tools.checks.cells import section
from tools.checks.questions import CHOICE

LIMIT = 2  # standard deviations above the score of random guessing


@dataclass
class Question:
    """What a reader sees before answering, and which choice is right."""

    number: int  # in its chapter, from 0
    text: str
    choices: list[str]
    right: int
    previous: int | None  # the right choice of the question before


Rule = Callable[[Question], list]  # rates each choice; the guesser picks among the best


def questions_of(notebook: NotebookNode) -> list[Question]:
    """Read a chapter's well-formed questions."""
    found: list[Question] = []
    for _, cell in section(notebook, "Quick questions"):
        choices = list(CHOICE.finditer(cell.source))
        rights = [place for place, choice in enumerate(choices) if choice["right"]]
        if len(rights) == 1:
            texts = [re.sub(r"</?code>", "", choice["summary"]) for choice in choices]
            text = cell.source.partition("<details")[0]
            previous = found[-1].right if found else None
            found.append(Question(len(found), text, texts, rights[0], previous))
    return found


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", text.lower()))


def has(pattern: str) -> Rule:
    return lambda q: [bool(re.search(rf"\b({pattern})\b", c, re.IGNORECASE)) for c in q.choices]


def opposite(rule: Rule) -> Rule:
    return lambda question: [-rating for rating in rule(question)]


def pattern_rule(places: tuple[int, ...]) -> Rule:
    return lambda q: [place == places[q.number % len(places)] for place in range(len(q.choices))]


def middling(question: Question) -> list:
    lengths = np.array([len(choice) for choice in question.choices])
    return list(-np.abs(lengths - np.median(lengths)))


def rules() -> dict[str, Rule]:
    """Return the blind rules, by name."""
    traits: dict[str, Rule] = {
        "the longest choice": lambda q: [len(choice) for choice in q.choices],
        "the choice of middle length": middling,
        "'because' or 'since'": has("because|since"),
        "words such as 'always' and 'only'": has("always|never|only|all|every|must|none|nothing"),
        "words such as 'may' and 'about'": has("may|might|can|usually|often|about|probably"),
        "the question's own words": lambda q: [len(words(c) & words(q.text)) for c in q.choices],
        "the last answer's place": lambda q: [p == q.previous for p in range(len(q.choices))],
    }
    found = {f"pick {name}": rule for name, rule in traits.items()}
    found |= {f"avoid {name}": opposite(rule) for name, rule in traits.items()}
    found["pick the shortest choice"] = found.pop("avoid the longest choice")
    for places in product(range(3), repeat=3):
        found[f"answer {', '.join(str(place + 1) for place in places)}"] = pattern_rule(places)
    return found


def odds(rule: Rule, question: Question) -> np.ndarray:
    """How likely the rule is to pick each choice."""
    ratings = np.array(rule(question), dtype=float)
    best = ratings == ratings.max()
    return best / best.sum()


def check_guessing(questions: list[Question]) -> Iterator[str]:
    """Compare each rule's score with what it would get if the right choices fell at random."""
    for name, rule in rules().items():
        picks = [odds(rule, question) for question in questions]
        score = sum(pick[q.right] for pick, q in zip(picks, questions, strict=True))
        chance = sum(pick.mean() for pick in picks)
        if score - chance > LIMIT * np.sqrt(sum(pick.var() for pick in picks)) + 1e-9:
            yield f'"{name}" scores {score:.1f} of {len(questions)}, and chance {chance:.1f}'


def check_chapter_guessing(notebook: NotebookNode) -> Iterator[str]:
    """Three questions always fit some pattern, so one chapter faces only the other rules."""
    for problem in check_guessing(questions_of(notebook)):
        if not problem.startswith('"answer'):
            yield f"the blind rule {problem}"
