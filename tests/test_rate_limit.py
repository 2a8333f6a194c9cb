"""The token bucket, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from tetris_tui import rate_limit
from tetris_tui.rate_limit import RateLimit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(rate_limit, "time", clock)
    return clock


def test_a_debt_is_paid_off_at_the_rate(clock):
    limit = RateLimit(rate=2, burst=4)
    assert limit.spend(4) == 0
    assert limit.spend(6) == 3
    clock.now += 1
    assert limit.seconds_in_debt() == 2


def test_a_refused_attempt_costs_nothing(clock):
    limit = RateLimit(rate=0.5, burst=2)
    assert [limit.try_spend(1) for _ in range(5)] == [True, True, False, False, False]
    clock.now += 2
    assert [limit.try_spend(1) for _ in range(2)] == [True, False]


def test_a_long_rest_earns_no_more_than_the_burst(clock):
    limit = RateLimit(rate=1, burst=2)
    clock.now += 1000
    assert limit.spend(3) == 1
