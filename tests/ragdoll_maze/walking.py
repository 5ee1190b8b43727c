from ragdoll_maze.grid import DIRECTIONS
from ragdoll_maze.rules import pilot

WAYS = {name[0]: way for name, way in DIRECTIONS.items()}


def walk(run, letters):
    """Walk by the real keys, one cell for each letter: u, d, l or r."""
    for letter in letters.replace(" ", ""):
        pilot.go(run, WAYS[letter])
    run.tilt(run.push * 0)
