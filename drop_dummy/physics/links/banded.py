"""Solves a symmetric system of equations whose numbers lie near the diagonal, as those of a chain do.

It is Gaussian elimination, a block of rows at a time. So a chain twice as long takes twice the time, where
a general solver would take eight times.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from common.rotations import Array

BLOCK = 32  # rows
Indices = NDArray[np.intp]


class BandedSystem:
    def __init__(self, size: int, rows: Indices, columns: Indices) -> None:
        """`rows` and `columns` are the places of the numbers that solve() will be given."""
        last_column = np.arange(size)
        np.maximum.at(last_column, rows, columns)
        reach = np.maximum.accumulate(last_column) + 1
        self.blocks = []  # each one's first row, and where its rows and the columns that they reach end
        start = 0
        while start < size:
            end = min(size, max(start + BLOCK, int(reach[start])))
            self.blocks.append((start, end, int(reach[end - 1])))
            start = end
        # The matrix's rows overlap in memory, where they are far from the diagonal and are never read.
        self.size, self.width = size, min(size, 2 * max(last - first for first, _, last in self.blocks))
        self.slots = rows * self.width + columns
        self.memory = np.zeros(size * (self.width + 1))
        self.matrix = as_strided(self.memory, (size, size), (8 * self.width, 8))
        self.diagonal = self.memory[:: self.width + 1]

    def solve(self, numbers: Array, diagonal: Array, right_side: Array) -> Array:
        """The numbers that share a place are added up, and `diagonal` is added to the diagonal.

        Each column of `right_side` gives a column of the result.
        """
        self.memory[:] = np.bincount(self.slots, numbers, len(self.memory))
        self.diagonal += diagonal
        matrix, result, factors = self.matrix, right_side.copy(), []
        for start, end, reach in self.blocks:
            block, beside = matrix[start:end, start:end], matrix[start:end, end:reach]
            if reach == end:
                result[start:end] = np.linalg.solve(block, result[start:end])
                continue
            solved = np.linalg.solve(block, np.concatenate([beside, result[start:end]], 1))
            change, count = beside.T @ solved, reach - end
            matrix[end:reach, end:reach] -= change[:, :count]
            result[end:reach] -= change[:, count:]
            result[start:end] = solved[:, count:]
            factors.append((start, end, reach, solved[:, :count]))
        for start, end, reach, factor in reversed(factors):
            result[start:end] -= factor @ result[end:reach]
        return result
