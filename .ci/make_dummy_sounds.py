"""Synthesises the sounds of Drop Dummy's tools and toys: python .ci/make_dummy_sounds.py"""

import make_sounds
from make_sounds import Samples, hiss, mixed, tone


def sounds() -> dict[str, Samples]:
    return {
        "blast": mixed((0, 1, tone(0.7, 110, 32, 6)), (0, 1, hiss(0.7, 40, 6)), (0, 0.5, hiss(0.15, 5, 30))),
        "clack": mixed(
            (0, 1, tone(0.07, 760, 690, 70)),
            (0, 0.5, tone(0.05, 1730, decay=110)),
            (0, 0.5, hiss(0.03, 4, 170)),
        ),
        "poof": mixed((0, 1, hiss(0.2, 12, 20)), (0, 0.6, tone(0.14, 700, 210, 22))),
        "squeak": mixed((0, 1, tone(0.24, 520, 1250, 8, 0.05)), (0, 0.3, hiss(0.2, 4, 12))),
        "tack": mixed((0, 0.7, tone(0.04, 2100, decay=120)), (0.03, 1, tone(0.12, 540, 470, 40))),
    }


if __name__ == "__main__":
    make_sounds.sounds = sounds  # its main() writes whatever this gives
    make_sounds.main()
