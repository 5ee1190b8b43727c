"""Shows a thing's keys, with their units and limits, and lets one pointer change them."""

from common.inspector.inspector import Command, Inspector, Subject
from common.inspector.keys import KeyInfo, keys_of

__all__ = ["Command", "Inspector", "KeyInfo", "Subject", "keys_of"]
