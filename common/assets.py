"""Finds the files in the assets folder."""

from pathlib import Path

PACK = Path(__file__).resolve().parent.parent  # the folder that holds common/, assets/ and the games


def asset(name: str = "") -> Path:
    """The path of an asset, such as asset("fonts/Inter-Bold.otf")."""
    return PACK / "assets" / name
