"""An error that is shown as an estimate comes from rows that played no part in the choice."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

from core.data.folds import shuffled_folds
from core.data.generated import Generated
from core.data.shipped import Wine
from core.data.split import split
from gui.spec.cards import Notice
from gui.spec.marks import Label, Line
from tests.gui.lab import scene_of

NOISE = Generated(rows=100, features=2000, true_features=0, correlation=0)
WIDE = Generated(rows=100, features=400, true_features=12)
ESTIMATES = {"validation", "CV", "test"}


@pytest.fixture
def cards(solved):
    return lambda *scene, **settings: solved(scene_of(*scene, **settings)).board.cards


def curves(cards):
    marks = [mark for card in cards for mark in getattr(card.body, "marks", ())]
    return {mark.name: np.asarray(mark.y) for mark in marks if isinstance(mark, Line)}


def column(table, heading):
    return {row[0]: row[table.header.index(heading)] for row in table.rows if row[1] != "–"}


def bold(table):
    return [
        (row[0], heading)
        for row in table.rows
        for heading, cell in zip(table.header, row, strict=True)
        if getattr(cell, "bold", False)
    ]


def cross_validated(model, X, y):
    folds = PredefinedSplit(shuffled_folds(len(y), 5, 0))
    return -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error").mean()


@pytest.mark.parametrize("source", [NOISE, Generated(rows=60, features=24)])
def test_the_filter_validates_as_a_scikit_learn_pipeline_does(cards, source):
    rows = split(source.load(), 0.25, 0, True)
    shown = cards("selection.filter", source, rule="top", top=15)
    for size in (1, 3, 15):
        pipeline = make_pipeline(SelectKBest(f_regression, k=size), LinearRegression())
        expected = cross_validated(pipeline, rows.X, rows.y)
        assert curves(shown)["validation"][size] == pytest.approx(expected)
    assert f"validation {expected:.3f}" in shown[1].subtitle


def test_the_switch_draws_the_leak_beside_the_honest_curve(lab):
    lab.show("selection.filter", NOISE, rule="top", top=15)
    before = curves(lab.cards)
    lab.tick("leak")
    after, rows = curves(lab.cards), split(NOISE.load(), 0.25, 0, True)
    ranking = SelectKBest(f_regression, k=15).fit(rows.X, rows.y)
    leaky = cross_validated(LinearRegression(), ranking.transform(rows.X), rows.y)
    assert set(after) - set(before) == {"leaky"}
    assert (after["validation"] == before["validation"]).all()
    assert after["leaky"][15] == pytest.approx(leaky)
    assert leaky < 0.6 * after["validation"][0] < 0.6 * after["validation"][15]

    fitted = [shuffled_folds(75, 5, 0) != fold for fold in range(5)]
    own = [SelectKBest(f_regression, k=15).fit(rows.X[it], rows.y[it]) for it in fitted]
    shared = np.mean([np.sum(it.get_support() & ranking.get_support()) for it in own])
    assert lab.cards[2].subtitle == f"on average {shared:g} of the top 15"


@pytest.mark.parametrize(
    ("view", "settings"),
    [
        ("filter", {}),
        ("filter", {"validation": "hold-out"}),
        ("greedy", {"method": "scan", "step": 300, "candidates": 20}),
        ("greedy", {"method": "forward", "step": 300}),
        ("greedy", {"method": "backward", "step": 300, "candidates": 30}),
        ("exhaustive", {"candidates": 12}),
    ],
)
def test_no_curve_of_estimates_beats_the_mean_on_wide_noise(cards, view, settings):
    """The mean's error is where Filter's curves start, and elsewhere the noise's variance, 1."""
    lows = {}
    for draw in range(4):
        source = Generated(160, 600, 0, correlation=0, draw=draw)
        shown = cards(f"selection.{view}", source, **settings, **{"data.test_share": 0.5})
        for name, errors in curves(shown).items():
            lows.setdefault(name, []).append(errors.min() / (errors[0] if view == "filter" else 1))
    estimates = {name: np.mean(lows[name]) for name in ESTIMATES & set(lows)}
    assert min(estimates.values()) > 0.8, estimates


@pytest.mark.parametrize("repeat", [False, True])
def test_no_estimate_in_compare_beats_the_mean_on_wide_noise(cards, repeat):
    source = Generated(120, 150, 0, correlation=0)
    settings = {"candidates": 10, "repeat": repeat, "data.test_share": 0.75}
    table = cards("selection.compare", source, **settings)[1].body
    for heading in table.header:
        if heading.lower() in ESTIMATES:
            errors = [cell.value for cell in column(table, heading).values()]
            assert min(errors) > 0.85 * source.load().y.var(), heading
    assert {heading for _, heading in bold(table)} <= {"Test"}
    scores = column(table, "Search score")
    assert scores["Exhaustive"].value < 0.6 * scores["Mean only"].value


def test_without_test_rows_compare_ranks_nothing(cards):
    _, table, strips = cards(
        "selection.compare", Generated(40, 5), repeat=True, **{"data.test_share": 0}
    )
    assert not bold(table.body)
    assert isinstance(strips.body, Notice)


@pytest.mark.parametrize("source", [Wine(), WIDE, NOISE])
def test_the_lasso_of_compare_is_the_lasso_of_paths(lab, source):
    lab.show("paths.paths", source)
    lab.press("Lasso best")
    lam, words = lab.control("lam").control.value, lab.cards[1].subtitle.split(" · ")
    rows = split(source.load(), 0.25, 0, True)
    peer = Lasso(lam / 2 / len(rows.y), tol=1e-10, max_iter=100_000).fit(rows.X, rows.y)
    kept = [rows.names[j] for j in peer.coef_.nonzero()[0]]
    assert words[1].startswith(f"{len(kept)} of")

    lab.show("selection.compare", source, size=2)
    grid, table = lab.cards[0].columns(), lab.cards[1].body
    assert [name for name, it in zip(grid["feature"], grid["Lasso"], strict=True) if it] == kept
    error = np.mean((peer.predict(rows.X_test) - rows.y_test) ** 2)
    assert column(table, "Test")["Lasso"].value == pytest.approx(error)
    assert f"{words[0]}," in lab.cards[0].note


def test_compare_takes_the_size_that_validates_best_in_filter(cards):
    validation = curves(cards("selection.filter", WIDE))["validation"][:40]
    table = cards("selection.compare", WIDE, candidates=39)[1].body
    assert column(table, "Chosen")["Filter"].value == validation.argmin()


def test_only_a_sole_lowest_test_error_is_bold(cards):
    counts = set()
    for seed in range(6):
        table = cards("selection.compare", Wine(), **{"data.seed": seed})[1].body
        errors = {name: float(cell.text) for name, cell in column(table, "Test").items()}
        least = [name for name in errors if errors[name] == min(errors.values())]
        assert bold(table) == ([(least[0], "Test")] if len(least) == 1 else [])
        counts.add(len(least) == 1)
    assert counts == {True, False}


def test_exhaustive_search_names_no_winner_among_scores_that_read_the_same(cards):
    counts = set()
    for seed in range(8):
        leaders = cards("selection.exhaustive", Wine(), **{"data.seed": seed})[-1]
        labels = [mark for mark in leaders.body.marks if isinstance(mark, Label)]
        tie = labels[0].text == labels[2].text
        assert [it for it in labels if it.bold] == ([] if tie else labels[:1])
        assert ("tie" in leaders.subtitle) == tie
        counts.add(tie)
    assert counts == {True, False}


def test_the_feature_that_a_greedy_step_takes_reads_lower_than_the_rest(cards):
    source = Generated(true_features=0, draw=68)
    bars = cards("selection.greedy", source, method="forward", size=2, step=1)[0].body.marks[2]
    first, second = np.argsort(bars.values)[:2]
    assert f"{bars.values[first]:.2g}" == f"{bars.values[second]:.2g}"
    assert bars.texts[first] != bars.texts[second]
