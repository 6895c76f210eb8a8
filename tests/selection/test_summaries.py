import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from gpdpp_explore import dpp, selection
from gpdpp_explore.selection.summaries import Text

REVIEWS = [
    "The battery lasts all day.",
    "The battery lasts all day long.",
    "All day the battery lasts, and lasts.",
    "The screen is bright.",
    "The screen is very bright.",
    "Shipping took weeks.",
]
TOPICS = np.array([0, 0, 0, 1, 1, 2])


def test_similarities_are_scikit_learns_and_the_choice_is_a_greedy_mode():
    A, text = TfidfVectorizer(sublinear_tf=True).fit_transform(REVIEWS).toarray(), Text.of(REVIEWS)
    np.testing.assert_allclose(text.similarity.block(np.arange(6)), A @ A.T, atol=1e-12)
    d = dpp.DPP.from_features(np.sqrt(text.relevance)[:, None] * A)
    assert selection.summarize(REVIEWS, 3).tolist() == dpp.greedy_mode(d, 3).tolist()
    assert selection.summarize(REVIEWS, 3, embedding=A).tolist() == dpp.greedy_mode(d, 3).tolist()


def test_the_dial_runs_from_relevance_to_diversity():
    topics = [TOPICS[selection.summarize(REVIEWS, k, dial)].tolist() for k, dial in ((2, 0), (2, 0.5), (3, 1))]
    assert topics == [[0, 0], [0, 1], [0, 1, 2]]


def test_any_embedding_serves():
    chosen = selection.summarize(REVIEWS, 3, embedding=lambda sentences: np.eye(3)[TOPICS[: len(sentences)]])
    assert TOPICS[chosen].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "电池可以用一整天。电池可以用一整天呢！屏幕非常明亮。",
        "बैटरी पूरे दिन चलती है। बैटरी पूरे दिन चलती रहती है। स्क्रीन बहुत चमकीली है।",
        "Батарея держит весь день. БАТАРЕЯ держит весь день! Экран очень яркий.",
        "battery lasts all day\r\nbattery lasts all day\r\nbright screen\r\n",
        "Battery lasts all day. Battery lasts all day\nScreen is bright",
        "Dr. Lee paid $3.50 for it.\n\nDr. Lee paid $3.50\nfor it. Nobody else did.",
    ],
)
def test_a_repeat_is_passed_over_in_any_script(text):
    sentences = selection.split_sentences(text)
    assert len(sentences) == 3
    assert selection.summarize(sentences, 2, diversity=0.99)[1] == 2


def test_a_centred_embeddings_cosines_do_not_cancel():
    rows = np.random.default_rng(0).normal(size=(30, 64))
    rows -= rows.mean(axis=0)
    best = cosine_similarity(rows).clip(0).sum(axis=1).argmax()
    assert selection.summarize(["Same length."] * 30, 1, embedding=rows).tolist() == [best] != [0]


def test_one_sentence_and_sentences_with_nothing_in_common():
    assert selection.summarize(["Alone."], 1).tolist() == [0]
    assert selection.summarize(["...", "Red.", "", "Blue."], 2).tolist() == [1, 3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([], 1), "empty"),
        ((["", "?!"], 1), "no words"),
        (("One text. Not a list.", 1), "split_sentences"),
        ((["One."], 2), "only 1 sentence"),
        ((["Same.", "same!"], 2), "rank 1.*repeat"),
        ((["a"] * 5001, 1), "limit of 5,000"),
        ((["a", None], 1), r"sentences\[1\]"),
        ((REVIEWS, 1, 1.5), "diversity"),
        ((REVIEWS, 1, 0.5, np.eye(2)), "2 rows for 6"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        selection.summarize(*arguments)
