"""Turns an exception into what a modder needs: the file, the line, the message and some advice."""

from common.faults.advice import nearest
from common.faults.blame import Fault, ModError, blamed_files, describe, is_for_modders, shown_path

__all__ = ["Fault", "ModError", "blamed_files", "describe", "is_for_modders", "nearest", "shown_path"]
