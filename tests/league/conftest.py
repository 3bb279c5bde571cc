from tests.audit.conftest import _remember_cryptography, game  # noqa: F401
