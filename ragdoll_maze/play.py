#!/usr/bin/env python3
"""Run this file to play. The first time, it sets up what the game needs."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from common.launch import play

    play("ragdoll_maze")
