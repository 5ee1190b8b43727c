"""Reads the pins: the exact version of each library, with the hashes of its wheels."""

from __future__ import annotations

import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACK = HERE.parent.parent
# The pins are in the pack's top folder. An installed package has no such folder, so it keeps them here.
PINS = HERE if (HERE / "requirements.txt").exists() else PACK

LIBRARIES = "requirements.txt"
UV = "requirements-uv.txt"


def read_pins(*files: str) -> list[str]:
    """The pins in these files, as one line for each library."""
    text = "\n".join((PINS / name).read_text("utf-8") for name in files)
    lines = re.sub(r"\\\n", " ", text).splitlines()  # a backslash continues a line
    return [line.strip() for line in lines if line.strip() and not line.strip().startswith("#")]
