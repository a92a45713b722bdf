"""`make test` runs some of each kind of check, and `make test-full` the rest."""

import pytest

full = pytest.mark.full


def some(values, *quick):
    """All of a test's parameters; those not named are left to the full tier."""
    values = list(values)
    assert all(value in values for value in quick)
    return [
        pytest.param(*(v if isinstance(v, tuple) else [v]), marks=() if v in quick else full)
        for v in values
    ]
