"""Synthesises the sounds of Ragdoll Maze's tiles: python .ci/make_maze_sounds.py"""

import make_sounds
import numpy as np
from make_sounds import Samples, bell, hiss, mixed, times, tone


def sounds() -> dict[str, Samples]:
    swell = np.sin(np.linspace(0, np.pi, len(times(0.5))))
    return {
        "jingle": mixed(*((0.07 * n, 0.8, bell(note, 0.3)) for n, note in enumerate((12, 16, 19, 24)))),
        "swish": mixed((0, 1, hiss(0.5, 3, 5) * swell), (0, 0.15, tone(0.5, 2100, 2600, 6) * swell)),
        "fall": mixed((0, 0.7, tone(0.5, 950, 190, 2.5)), (0.48, 1, tone(0.18, 130, 60, 22))),
        "warp": mixed((0, 1, tone(0.5, 220, 1500, 1, 0.16) * swell), (0.45, 0.4, bell(19, 0.25))),
        "boo": mixed((0, 1, tone(0.5, 330, 196, 1, 0.04) * swell), (0, 0.6, tone(0.5, 466, 277, 1) * swell)),
    }


if __name__ == "__main__":
    make_sounds.sounds = sounds
    make_sounds.main()
