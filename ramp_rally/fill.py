"""Fills an outline with flat triangles, leaving out its islands, by the scanline method.

Islands may overlap each other or the shore, and rounded corners may cross. Panda3D's triangulator, which
patch() uses, can run for ever on such outlines.
"""

import numpy as np
from numpy.typing import NDArray

from common.kinematics import Outline
from common.rotations import Array
from common.stage import Model

FEWEST_BANDS = 100  # where two edges cross, the picture is right only to within one band


def filled(shore: Outline, *islands: Outline) -> Model:
    edges = np.array([edge for outline in (shore, *islands) for edge in outline.edges])
    start, end = edges[:, 0], edges[:, 1]
    # Going from left to right, each edge leads into the area (+1) or out of it (-1). Outlines run clockwise.
    rises: Array = end[:, 1] - start[:, 1]
    leads_in = np.sign(rises)
    leads_in[len(shore.edges) :] *= -1

    def x_at(edge: NDArray[np.int64], z: Array) -> Array:
        (start_x, start_z), (end_x, end_z) = start[edge].T, end[edge].T
        return start_x + (end_x - start_x) * (z - start_z) / (end_z - start_z)

    # Cut the ground into bands at every corner's z, and list the edges in each band from left to right.
    cuts = np.union1d(start[:, 1], np.linspace(start[:, 1].min(), start[:, 1].max(), FEWEST_BANDS))
    first, last = np.sort(np.searchsorted(cuts, [start[:, 1], end[:, 1]]), axis=0)
    edge = np.repeat(np.arange(len(start)), last - first)
    band = np.concatenate([np.arange(*ends) for ends in zip(first, last, strict=True)])
    order = np.lexsort(np.array([x_at(edge, (cuts[band] + cuts[band + 1]) / 2), band]))
    edge, band = edge[order], band[order]

    # A piece lies between an edge and the next, wherever more edges have led in than out.
    at = np.flatnonzero(np.cumsum(leads_in[edge]) > 0)
    at = at[np.lexsort((band[at], edge[at]))]
    left, right, band = edge[at], edge[at + 1], band[at]

    # Pieces that follow each other between the same two edges become one.
    begins = np.ones(len(at), bool)
    begins[1:] = (np.diff(left) != 0) | (np.diff(right) != 0) | (np.diff(band) != 1)
    left, right = left[begins], right[begins]
    near, far = cuts[band[begins]], cuts[band[np.roll(begins, -1)] + 1]
    corners = [
        (x_at(side, z), z * 0, z) for side, z in ((left, near), (left, far), (right, far), (right, near))
    ]
    points = np.transpose(corners, (2, 0, 1)).reshape(-1, 3)
    triangles = np.arange(len(left))[:, None] * 4 + (0, 1, 2, 0, 2, 3)
    return Model.of(points, np.tile((0, 1, 0), (len(points), 1)), triangles)
