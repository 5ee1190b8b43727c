"""Three ways to search a maze. Watch them from the menu, under Algorithms.

Each keeps a list of spots that are waiting to be visited. They differ only in which they take next.
A search yields each spot as it visits it, with the one that it came from, and the game stops it at the gate.

Try it: in a_star(), multiply guess(near) by 5. It visits fewer cells, but is its route still the shortest?
"""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterator

from ragdoll_maze.grid import Spot

Neighbours = Callable[[Spot], list[Spot]]  # where one step can lead: up, down, left and right, if free
Guess = Callable[[Spot], int]  # the steps from a spot to the gate, if there were no walls
Visits = Iterator[tuple[Spot, Spot]]


def breadth_first(start: Spot, neighbours: Neighbours, guess: Guess) -> Visits:
    """Take the spot that has waited longest. It spreads like water, and finds the shortest route."""
    waiting, visited = deque([(start, start)]), set()
    while waiting:
        spot, came_from = waiting.popleft()
        if spot not in visited:
            visited.add(spot)
            yield spot, came_from
            for near in neighbours(spot):
                waiting.append((near, spot))


def depth_first(start: Spot, neighbours: Neighbours, guess: Guess) -> Visits:
    """Take the newest spot. It follows one passage to its end, and its route may be a long one."""
    waiting, visited = [(start, start)], set()
    while waiting:
        spot, came_from = waiting.pop()
        if spot not in visited:
            visited.add(spot)
            yield spot, came_from
            for near in neighbours(spot):
                waiting.append((near, spot))


def a_star(start: Spot, neighbours: Neighbours, guess: Guess) -> Visits:
    """Take the spot with the least steps so far plus steps to go. It finds the shortest route, sooner."""
    newest_first = itertools.count(0, -1)  # settles ties
    waiting, visited = [(guess(start), next(newest_first), 0, start, start)], set()
    while waiting:
        _, _, steps, spot, came_from = heapq.heappop(waiting)
        if spot not in visited:
            visited.add(spot)
            yield spot, came_from
            for near in neighbours(spot):
                heapq.heappush(waiting, (steps + 1 + guess(near), next(newest_first), steps + 1, near, spot))


SEARCHES = {"Breadth-first": breadth_first, "Depth-first": depth_first, "A*": a_star}  # add your own here
