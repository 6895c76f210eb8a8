"""Each experiment's sentence is true."""

import numpy as np

from gpdpp_explore.dashboards.deep_models.graph_gp import mesh
from tests.driving import experiment, figures_in, operate, session_of


def test_the_deep_kernel_experiments():
    session = session_of("deep_kernel")
    share, ours, plain = figures_in(experiment(session, 0))
    assert share > 60
    assert ours < 0.7 * plain
    correlation, ours, plain = figures_in(experiment(session, 1))
    assert correlation > 0.7
    assert ours < 0.8 * plain
    before, after, least, last = figures_in(experiment(session, 2))
    assert after > before + 3
    assert last > 1.1 * least


def test_the_graph_experiments():
    session = session_of("graph_gp")
    one_angle, eight_angles = figures_in(experiment(session, 0))
    assert one_angle == 0 < 0.5 < eight_angles
    star, usual = figures_in(experiment(session, 1))
    assert star < usual - 5
    before, after = figures_in(experiment(session, 2))
    assert before == after > 1


def test_a_drawn_digit_is_read_and_a_stroke_is_one_undo():
    session = session_of("graph_gp")
    operate(session, "Idea", "Draw a digit")
    before, seven = session.settings, [[8, 22], [20, 22], [12, 5]]
    for length in (2, 3):
        session.handle({"type": "draw", "panel": "main", "stroke": seven[:length], "gesture": 1})
    assert len(session.settings.strokes) == 1
    assert session.view.numbers["Likeliest"] == "7"
    session.handle({"type": "undo"})
    assert session.settings == before


def test_the_saved_model_knows_a_new_persons_poses():
    poses = mesh.model("poses").classes
    assert np.mean([poses[mesh.body(pose, 0)[2].argmax()] == pose for pose in poses]) >= 0.8


def test_the_deep_dpp_experiments():
    session = session_of("deep_dpp")
    ours, independent, truth = figures_in(experiment(session, 0))
    assert abs(ours - truth) < 3 < 15 < independent
    unlinked = figures_in(session.view.numbers["Test log-likelihood: DPP"])[0]
    ours, independent, truth = figures_in(experiment(session, 1))
    assert max(ours, independent) < 0.6 * truth
    repulsion, both, linked = figures_in(experiment(session, 2))
    assert repulsion > 0.9
    assert both > 10
    assert linked < unlinked - 0.05
