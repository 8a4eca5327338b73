import pytest
from simulation import TRIALS, Exercise, outcomes


@pytest.mark.parametrize("name", TRIALS)
def test_the_published_rates_hold(name):
    trial, least = TRIALS[name]
    results = outcomes(trial, map(Exercise, range(200)))
    assert len(results) > 150
    assert sum(results) / len(results) >= least
