"""Synthesises the sounds of golf's sand, water and tunnels: python .ci/make_golf_sounds.py"""

import make_sounds
from make_sounds import Samples, hiss, mixed, tone


def sounds() -> dict[str, Samples]:
    bubbles = [
        (0.12 + 0.07 * n, 0.4 * 0.8**n, tone(0.08, 420 + 130 * n, 900 + 200 * n, 30)) for n in range(4)
    ]
    return {
        "sand": mixed((0, 1, hiss(0.3, 4, 11)), (0, 0.4, hiss(0.1, 25, 30))),
        "splash": mixed((0, 0.8, tone(0.14, 330, 110, 18)), (0.02, 1, hiss(0.5, 5, 7)), *bubbles),
        "tunnel": mixed((0, 1, tone(0.45, 620, 130, 5, 0.08)), (0, 0.3, hiss(0.4, 30, 6))),
    }


if __name__ == "__main__":
    make_sounds.sounds = sounds
    make_sounds.main()
