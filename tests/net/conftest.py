from tests.net.loopback import interface

__all__ = ["interface"]
