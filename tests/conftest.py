from hypothesis import settings

pytest_plugins = [
    "tests.support.arenas",
    "tests.support.bots",
    "tests.support.browser",
    "tests.support.gateways",
    "tests.support.leagues",
    "tests.support.services",
]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
