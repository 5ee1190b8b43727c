"""The level that is open, and loading it again when its files change."""

from common.app.session.reloader import Reloader
from common.app.session.session import Session

__all__ = ["Reloader", "Session"]
