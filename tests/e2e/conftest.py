import pytest_twisted

from tests.e2e.rig import Rig


@pytest_twisted.async_yield_fixture()
async def rig():
    made = Rig()
    yield made
    await made.close()
