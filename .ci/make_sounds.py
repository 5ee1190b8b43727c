"""Synthesises the sounds in assets/sounds: python .ci/make_sounds.py"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22050  # samples a second
PEAK = 0.9
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"

Samples = NDArray[np.float64]


def times(seconds: float) -> Samples:
    return np.arange(int(seconds * RATE)) / RATE


def tone(seconds: float, start: float, end: float = 0, decay: float = 20, wobble: float = 0) -> Samples:
    """A sine wave that slides from one pitch (in hertz) to another as it dies away."""
    t = times(seconds)
    pitch = start * ((end or start) / start) ** (t / seconds) * (1 + wobble * np.sin(2 * np.pi * 21 * t))
    return np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * np.exp(-decay * t)


def hiss(seconds: float, dullness: int, decay: float) -> Samples:
    """Noise. The more neighbouring samples are averaged, the duller it is."""
    t = times(seconds)
    noise = np.convolve(np.random.default_rng(dullness).normal(size=len(t)), np.hanning(dullness + 2), "same")
    return noise / abs(noise).max() * np.exp(-decay * t)


def mixed(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is when it starts, how loud it is, and its samples."""
    track = np.zeros(max(int(start * RATE) + len(samples) for start, _, samples in parts))
    for start, loudness, samples in parts:
        track[int(start * RATE) :][: len(samples)] += loudness * softened(samples)
    return track


def softened(samples: Samples) -> Samples:
    """Faded in and out over a few milliseconds, because a sudden edge is heard as a click."""
    count = np.arange(len(samples))
    return samples * np.minimum(1, count / (0.001 * RATE)) * np.minimum(1, count[::-1] / (0.02 * RATE))


def bell(semitones: float, seconds: float) -> Samples:
    pitch = 523.25 * 2 ** (semitones / 12)  # counted from the C above middle C
    return sum(
        (tone(seconds, pitch * n, decay=(2.5 + n) / seconds) / n**1.5 for n in (2, 3, 4)),
        tone(seconds, pitch, decay=3.5 / seconds),
    )


def sounds() -> dict[str, Samples]:
    swell = np.sin(np.linspace(0, np.pi, len(times(0.36)))) ** 2
    arch = np.sin(np.linspace(0, np.pi, len(times(0.5))))
    bubbles = [
        (0.12 + 0.07 * n, 0.4 * 0.8**n, tone(0.08, 420 + 130 * n, 900 + 200 * n, 30)) for n in range(4)
    ]
    rattle = [
        (start, 0.7**n, tone(0.07, 880 - 90 * n, decay=60)) for n, start in enumerate((0, 0.09, 0.16, 0.21))
    ]
    tune = [(0.11 * n, 0.7, bell(note, 0.3)) for n, note in enumerate((0, 4, 7, 12, 7))]
    return {
        "putt": mixed(
            (0, 1, tone(0.1, 1150, 900, 65)), (0, 0.7, tone(0.1, 320, decay=45)), (0, 0.5, hiss(0.04, 3, 160))
        ),
        "rail": mixed(
            (0, 1, tone(0.13, 430, 380, 42)),
            (0, 0.4, tone(0.08, 1040, decay=70)),
            (0, 0.3, hiss(0.04, 6, 130)),
        ),
        "boost": mixed((0, 0.6, tone(0.36, 260, 1250, 1) * swell), (0, 0.6, hiss(0.36, 7, 1) * swell)),
        "bonk": mixed(
            (0, 1, tone(0.28, 400, 150, 13)), (0, 0.45, tone(0.2, 950, 380, 22)), (0, 0.4, hiss(0.04, 8, 110))
        ),
        "lip": mixed(*rattle[:3]),
        "cup": mixed(
            *rattle,
            (0.2, 0.8, tone(0.2, 240, 200, 20)),
            (0.32, 0.5, bell(7, 0.35)),
            (0.44, 0.6, bell(12, 0.6)),
        ),
        "shuffle": mixed((0, 1, hiss(0.09, 9, 35)), (0, 0.5, tone(0.06, 150, 110, 55))),
        "bump": mixed(
            (0, 1, tone(0.2, 190, 85, 19)),
            (0, 0.5, hiss(0.08, 22, 50)),
            (0.02, 0.25, tone(0.16, 620, 880, 17, 0.06)),
        ),
        "fanfare": mixed(*tune, *((0.6, 0.5, bell(note, 1.0)) for note in (0, 7, 12, 16))),
        "thud": mixed(
            (0, 1, tone(0.2, 150, 62, 21)), (0, 0.7, hiss(0.12, 30, 36)), (0, 0.25, tone(0.06, 330, decay=60))
        ),
        "boing": mixed((0, 1, tone(0.3, 190, 430, 11, 0.13)), (0, 0.3, tone(0.2, 380, 860, 17, 0.13))),
        "pop": mixed((0, 1, tone(0.09, 380, 980, 34))),
        "blast": mixed((0, 1, tone(0.7, 110, 32, 6)), (0, 1, hiss(0.7, 40, 6)), (0, 0.5, hiss(0.15, 5, 30))),
        "clack": mixed(
            (0, 1, tone(0.07, 760, 690, 70)),
            (0, 0.5, tone(0.05, 1730, decay=110)),
            (0, 0.5, hiss(0.03, 4, 170)),
        ),
        "poof": mixed((0, 1, hiss(0.2, 12, 20)), (0, 0.6, tone(0.14, 700, 210, 22))),
        "squeak": mixed((0, 1, tone(0.24, 520, 1250, 8, 0.05)), (0, 0.3, hiss(0.2, 4, 12))),
        "tack": mixed((0, 0.7, tone(0.04, 2100, decay=120)), (0.03, 1, tone(0.12, 540, 470, 40))),
        "snap": mixed((0, 1, hiss(0.06, 2, 70)), (0.01, 0.7, tone(0.3, 620, 170, 14, 0.1))),
        "jingle": mixed(*((0.07 * n, 0.8, bell(note, 0.3)) for n, note in enumerate((12, 16, 19, 24)))),
        "swish": mixed((0, 1, hiss(0.5, 3, 5) * arch), (0, 0.15, tone(0.5, 2100, 2600, 6) * arch)),
        "fall": mixed((0, 0.7, tone(0.5, 950, 190, 2.5)), (0.48, 1, tone(0.18, 130, 60, 22))),
        "warp": mixed((0, 1, tone(0.5, 220, 1500, 1, 0.16) * arch), (0.45, 0.4, bell(19, 0.25))),
        "boo": mixed((0, 1, tone(0.5, 330, 196, 1, 0.04) * arch), (0, 0.6, tone(0.5, 466, 277, 1) * arch)),
        "coin": mixed((0, 0.8, bell(23, 0.1)), (0.06, 1, bell(28, 0.3))),
        "scrape": mixed((0, 1, hiss(0.36, 26, 2) * swell), (0, 0.6, tone(0.36, 84, 96, 2, 0.3) * swell)),
        "crumble": mixed(*((0.05 * n, 0.8**n, hiss(0.1, 10 + 7 * n, 35)) for n in range(6))),
        "growl": mixed((0, 1, tone(0.5, 92, 140, 1, 0.35) * arch), (0, 0.3, hiss(0.5, 18, 2) * arch)),
        "sand": mixed((0, 1, hiss(0.3, 4, 11)), (0, 0.4, hiss(0.1, 25, 30))),
        "splash": mixed((0, 0.8, tone(0.14, 330, 110, 18)), (0.02, 1, hiss(0.5, 5, 7)), *bubbles),
        "ice": mixed((0, 0.5, hiss(0.35, 1, 9)), (0, 0.6, bell(28, 0.2)), (0.06, 0.4, bell(35, 0.2))),
        "smash": mixed(
            (0, 1, hiss(0.3, 6, 16)),
            (0, 0.9, tone(0.16, 210, 90, 22)),
            *((0.07 * n, 0.6 * 0.8**n, tone(0.06, 480 + 170 * (n % 3), decay=60)) for n in range(1, 6)),
        ),
        "tunnel": mixed((0, 1, tone(0.45, 620, 130, 5, 0.08)), (0, 0.3, hiss(0.4, 30, 6))),
        "bang": mixed(
            (0, 1, tone(0.45, 170, 45, 10)), (0, 0.9, hiss(0.4, 16, 12)), (0, 0.6, hiss(0.05, 3, 80))
        ),
        "whirr": mixed((0, 0.7, tone(0.5, 70, 260, 0, 0.08) * arch), (0, 0.6, hiss(0.5, 18, 0) * arch)),
        "hum": mixed(*((0, 1 / n, tone(0.5, 100 * n, 110 * n, 1, 0.02) * arch) for n in (1, 2, 3, 5))),
        "roar": mixed((0, 1, hiss(0.5, 34, 0) * arch**0.5), (0, 0.3, hiss(0.5, 6, 0) * arch**0.5)),
        "click": mixed((0, 1, tone(0.05, 1400, 1100, 90))),
    }


def main() -> None:
    for name, samples in sounds().items():
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples / abs(samples).max() * PEAK * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
