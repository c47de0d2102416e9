import numpy as np
import pytest
from scipy import stats

from core.geometry.priors import GaussianPrior, LaplacePrior

W = np.linspace(-20, 20, 200_001)


@pytest.mark.parametrize(
    ("kind", "law"), [(GaussianPrior, stats.norm), (LaplacePrior, stats.laplace)]
)
@pytest.mark.parametrize(("width", "noise"), [(0.5, 1), (0.1, 2), (0.1, 0.2), (4, 0.2), (4, 2)])
@pytest.mark.parametrize("z", [-4, 0.3, 1.6])
def test_the_posterior_its_mode_and_its_mean_follow_from_bayes_rule(kind, law, width, noise, z):
    logarithm = law.logpdf(W, scale=width) + stats.norm.logpdf(z, W, noise)
    posterior, prior = np.exp(logarithm - logarithm.max()), kind(width, noise)
    assert np.abs(prior.posterior(W, z) - posterior).max() < 1e-5
    assert prior.mode(np.array(z)) == pytest.approx(W[posterior.argmax()], abs=2e-4)
    assert prior.mean(np.array(z)) == pytest.approx(np.average(W, weights=posterior), abs=1e-6)


def test_the_laplace_mode_has_zeros_and_its_mean_has_none():
    prior, z = LaplacePrior(0.5, 1), np.linspace(0.01, 2, 50)
    assert not prior.mode(z).any() and (prior.mean(z) > 0).all()
