import numpy as np
import pytest

from gpdpp_explore import dpp, selection

A = np.random.default_rng(0).normal(size=(12, 6))
D = dpp.DPP.from_features(A)


def test_each_item_is_the_likeliest_next_one():
    basket = [2, 7]
    for item in selection.recommend(D, basket, 3):
        assert item == max(set(range(12)) - set(basket), key=lambda other: D.probability([*basket, other]))
        basket.append(item)


def test_relevance_scales_quality_and_conditions_hold():
    relevance = np.linspace(0.1, 3, 12)
    scaled = dpp.DPP.from_features(np.sqrt(relevance)[:, None] * A)
    assert selection.recommend(D, [2], 4, relevance).tolist() == selection.recommend(scaled, [2], 4).tolist()
    ranked = np.argsort(-relevance * (A**2).sum(axis=1))
    for diversity in (0, 0.5):
        listed = selection.recommend(D.condition(exclude=ranked[:1]), ranked[1:2], 4, relevance, diversity)
        assert not set(listed) & set(ranked[:2])
    assert selection.recommend(D, [], 4, relevance, diversity=0).tolist() == ranked[:4].tolist()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(([0], 12), "only 11"), (([0], 6), "rank"), ((range(7), 1), "probability zero"), (([], 1, [1]), "12 numbers")],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        selection.recommend(D, *arguments)
