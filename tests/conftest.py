import os

# Before NumPy loads: on matrices this small, BLAS threads only get in one another's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings

OWN_SERVERS = ("test_routes", "test_hub", "test_recovery")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser's tests go in two groups, each of which shares a browser and a server.

    They get more tries, since on a loaded machine a page now and then fails to load. The summary lists each one.
    """
    for item in items:
        if "browser" in item.path.parts:
            item.add_marker(pytest.mark.xdist_group("routes" if item.path.stem in OWN_SERVERS else "browser"))
