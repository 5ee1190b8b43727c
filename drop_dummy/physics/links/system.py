"""The linear system for the rows' impulses. Two rows affect each other if they have an end on one piece.

A hub is a body with very many links. All its rows affect each other, which would fill the matrix. So the
system is solved as if the hubs could not move, and then corrected for their motion (Woodbury's formula).
"""

import numpy as np

from common.rotations import Array
from drop_dummy.physics.links.banded import BandedSystem, Indices
from drop_dummy.physics.links.equations import Equations


class ImpulseSystem:
    def __init__(self, equations: Equations, movers: Indices) -> None:
        """`movers` are the numbers of the pieces that can move."""
        piece_of = equations.piece_of.ravel()  # for each row's two ends
        others = np.setdiff1d(movers, equations.hubs)
        on_pieces = [np.flatnonzero(piece_of == piece) for piece in (-1, *others)]  # -1 finds none
        self.left = np.concatenate([np.repeat(ends, len(ends)) for ends in on_pieces])
        self.right = np.concatenate([np.tile(ends, len(ends)) for ends in on_pieces])
        self.banded = BandedSystem(len(equations.piece_of), self.left // 2, self.right // 2)
        self.is_on_hub = equations.piece_of[:, None] == equations.hubs[:, None]  # by row, hub and end

    def fill(self, jacobian: Array, response: Array) -> None:
        """`response` is the change in each end's motion that a unit impulse of its row gives."""
        left, right = jacobian.reshape(-1, 6).take(self.left, 0), response.reshape(-1, 6).take(self.right, 0)
        self.numbers = np.einsum("ij,ij->i", left, right)
        if self.is_on_hub.size:
            self.hub_jacobian, self.hub_response = (
                (self.is_on_hub @ rows).reshape(len(rows), -1) for rows in (jacobian, response)
            )

    def solve(self, diagonal: Array, rates: Array) -> Array:
        """The impulses that change the rows' rates by this much, with `diagonal` added to the matrix."""
        if not self.is_on_hub.size:
            return self.banded.solve(self.numbers, diagonal, rates[:, None])[:, 0]
        solved = self.banded.solve(self.numbers, diagonal, np.column_stack([rates, self.hub_jacobian]))
        moves = self.hub_response.T @ solved
        hub_motion = np.linalg.solve(np.eye(len(moves)) + moves[:, 1:], moves[:, 0])
        return solved[:, 0] - solved[:, 1:] @ hub_motion
