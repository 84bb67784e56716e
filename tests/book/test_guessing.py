"""The guessing check passes a fair quiz, and names the rule that beats an unfair one."""

from itertools import product

import pytest

from tools.checks.guessing import Question, check_guessing

CHOICES = ["one", "three", "seventeen"]


def quiz(choices, place=lambda number, fair: fair):
    """81 questions, whose right places run through every pattern of three."""
    questions = []
    for places in product(range(3), repeat=3):
        rights = [place(number, fair) for number, fair in enumerate(places)]
        for number, right in enumerate(rights):
            previous = rights[number - 1] if number else None
            questions.append(Question(number, "Which neighbor?", choices(right), right, previous))
    return questions


def marked(right_text, wrong_text):
    return lambda right: [right_text if place == right else wrong_text for place in range(3)]


def test_a_fair_quiz_passes():
    assert list(check_guessing(quiz(lambda right: CHOICES))) == []


@pytest.mark.parametrize(
    ("questions", "rule"),
    [
        (quiz(marked("a", "a"), lambda number, _: (1, 2, 0)[number]), "answer 2, 3, 1"),
        (quiz(marked("a", "a"), lambda *_: 1), "answer 2, 2, 2"),
        (quiz(marked("a", "aa")), "pick the shortest"),
        (quiz(marked("aa", "a")), "pick the longest"),
        (quiz(marked("it is small", "because big")), "avoid 'because'"),
        (quiz(marked("it is", "never")), "avoid words such as 'always'"),
        (quiz(marked("neighbor", "stranger")), "pick the question's own words"),
    ],
)
def test_an_unfair_quiz_fails(questions, rule):
    assert rule in "\n".join(check_guessing(questions))
