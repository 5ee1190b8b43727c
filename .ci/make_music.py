"""Plays the scores in music.toml into assets/music: uv run --with soundfile .ci/make_music.py

Whatever rings on past a tune's end is added to its beginning, so that it loops without a seam.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

RATE = 24000  # samples a second
LOUDNESS, PEAK = 0.13, 0.85  # of full scale: the root mean square, and the most for any sample
COMPRESSION = 0.8  # from 0, the largest files, to 1
LEAD = 0.6  # the tune's loudness, beside those of the band
RELEASE = 0.12  # seconds in which a note that is let go falls to a third
ECHO_TIME = 0.45  # seconds, likewise
HERE = Path(__file__).resolve().parent
KEYS = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"]
NOTES = "abcdefg1234567ABCDEFG"
MODES = {  # semitones above the key note
    "major": (0, 2, 4, 5, 7, 9, 11),
    "lydian": (0, 2, 4, 6, 7, 9, 11),
    "mixolydian": (0, 2, 4, 5, 7, 9, 10),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "harmonic": (0, 2, 3, 5, 7, 8, 11),
    "phrygian": (0, 1, 3, 5, 7, 8, 10),
}

Samples = NDArray[np.float64]


class Instrument(NamedTuple):
    partials: dict[float, float]  # the loudness at each multiple of the pitch; with none, it is noise
    attack: float = 0.006  # seconds
    decay: float = 0.0  # per second, and faster for the higher partials
    ring: float = 0.0  # seconds that it sounds at least
    vibrato: float = 0.0  # of the pitch
    drop: float = 0.0  # of the pitch; it starts this much higher, as a drum does


INSTRUMENTS = {
    "bass": Instrument({1: 1, 2: 0.45, 3: 0.15}, 0.012, 1.6),
    "bell": Instrument({1: 1, 2: 0.3, 4: 0.14, 5.4: 0.04}, 0.004, 2.2, 1.2),
    "block": Instrument({1: 1, 2.4: 0.3}, 0.002, 45),
    "clarinet": Instrument({1: 0.7, 2: 0.06, 3: 0.25, 5: 0.07}, 0.04, 0.4, vibrato=0.002),
    "drum": Instrument({1: 1, 1.6: 0.25}, 0.004, 11, drop=0.25),
    "flute": Instrument({1: 0.7, 2: 0.18, 3: 0.05}, 0.07, 0.3, vibrato=0.004),
    "glass": Instrument({1: 0.6, 1.004: 0.3, 2: 0.12, 3.01: 0.06}, 0.09, 0.7, 1.5),
    "guitar": Instrument({1: 0.8, 2: 0.5, 3: 0.3, 4: 0.13, 5: 0.08, 6: 0.04}, 0.005, 2.8, 0.3),
    "harp": Instrument({1: 1, 2: 0.35, 3: 0.14, 4: 0.05}, 0.005, 2.6, 0.7),
    "kick": Instrument({1: 1}, 0.004, 14, drop=1),
    "marimba": Instrument({1: 1.2, 4: 0.25}, 0.004, 5.5, 0.5),
    "organ": Instrument({0.5: 0.25, 1: 0.55, 2: 0.3, 3: 0.12, 4: 0.07}, 0.06, vibrato=0.001),
    "pan": Instrument({1: 0.9, 2: 0.5, 2.01: 0.15, 3: 0.2, 4.02: 0.06}, 0.009, 4, 0.4),
    "piano": Instrument({1: 1, 2: 0.28, 3: 0.1, 4: 0.05, 7: 0.015}, 0.006, 1.7),
    "pulse": Instrument({1: 0.8, 2: 0.45, 3: 0.3, 4: 0.2, 5: 0.12, 6: 0.07}, 0.006, 5),
    "shaker": Instrument({}, 0.012, 38),
    "strings": Instrument({0.998: 0.4, 1.002: 0.6, 2.003: 0.3, 2.995: 0.15, 4: 0.06}, 0.6, vibrato=0.001),
    "synth": Instrument({1: 0.5, 1.005: 0.25, 2: 0.28, 3: 0.16, 4: 0.08}, 0.025, 0.6, vibrato=0.003),
    "vibes": Instrument({1: 0.8, 1.006: 0.2, 4: 0.14}, 0.005, 1.5, 0.5),
    "whistle": Instrument({1: 0.7, 2: 0.04}, 0.05, 0.4, vibrato=0.007, drop=-0.04),
    "birds": Instrument({1: 1}, 0.015, 28, vibrato=0.05, drop=-0.35),
    "crickets": Instrument({1: 0.5, 1.008: 0.5}, 0.03, 14),
    "drips": Instrument({1: 1}, 0.003, 30, drop=-0.5),
}
CALLS = {
    "birds": (2700, 3, 3.5),
    "crickets": (3900, 3, 1.1),
    "drips": (1300, 1, 3),
}  # Hz, notes, seconds apart
NOISES = {"wind": (450, 5), "waves": (900, 8)}  # the hertz that it is duller above, and swells in a tune


def noise(count: int, lowest: float, highest: float, seed: int) -> Samples:
    """Made from whole waves, so that its end joins its beginning."""
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    shape = hertz**2 / (hertz**2 + lowest**2) / (1 + (hertz / highest) ** 2)
    samples = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).normal(size=count)) * shape, count)
    return samples / samples.std()


@cache
def note(name: str, hertz: float, seconds: float) -> Samples:
    partials, attack, decay, ring, vibrato, drop = INSTRUMENTS[name]
    held, release = max(seconds, ring), max(RELEASE, attack / 2)
    t = np.arange(int((held + 7 * release) * RATE)) / RATE
    bend = 1 + drop * np.exp(-30 * t) + vibrato * np.sin(2 * np.pi * 5.2 * t) * np.minimum(1, 3 * t)
    phase = 2 * np.pi * hertz * np.cumsum(bend) / RATE
    wave = np.zeros(len(t)) if partials else 0.5 * noise(len(t), 3000, 4000, 0) * np.exp(-decay * t)
    for times, loudness in partials.items():
        if times * hertz < RATE / 3:
            wave += loudness * np.sin(times * phase) * np.exp(-decay * times**0.7 * t)
    swell = np.sin(np.pi / 2 * np.minimum(1, t / attack)) ** 2
    return wave * swell * np.exp(-np.maximum(0, t - held) / release)


def notes(line: str) -> Iterator[tuple[int, int, str]]:
    """Each note's start and length, in half beats, and its character."""
    for found in re.finditer(r"[^-.]-*", line.replace(" ", "")):
        yield found.start(), len(found[0]), found[0][0]


class Tune:
    def __init__(self, score: dict[str, Any]) -> None:
        self.score, self.random = score, np.random.default_rng(score["tempo"])
        key, mode = score["key"].split()
        self.key, self.scale = KEYS.index(key), MODES[mode]
        self.step, self.bar = 30 / score["tempo"], len(score["band"][0][1])  # seconds, and half beats
        self.seconds = len(score["form"]) * 4 * self.bar * self.step
        self.mix = np.zeros((round(self.seconds * RATE), 2))

    def add(self, samples: Samples, at: float, loudness: float, pan: float) -> None:
        """`pan` is from -1, the left, to 1."""
        places = (round(at * RATE) + np.arange(len(samples))) % len(self.mix)
        self.mix[places] += samples[:, None] * (loudness * np.sqrt([1 - pan, 1 + pan]))

    def play(self, name: str, degree: int, start: int, length: int, loudness: float, pan: float) -> None:
        """`degree` counts notes up from the key note. Off the beat, a note is softer and may swing."""
        octave, place = divmod(degree, 7)
        hertz = 261.63 * 2 ** (octave + (self.key + self.scale[place]) / 12)  # from middle C
        at = (start + start % 2 * self.score.get("swing", 0)) * self.step + self.random.uniform(0, 0.008)
        loudness *= self.random.uniform(0.88, 1) * (0.85 if start % 2 else 1)
        self.add(note(name, hertz, 0.9 * length * self.step), at, loudness, pan)

    def section(self, letter: str, start: int) -> None:
        chords, line = self.score[letter.upper()]
        assert [len(bar) for bar in line.split()] == [self.bar] * 4, line
        lead = self.score["leads"][letter.islower()]
        up = 7 if lead in ("bell", "whistle") and self.key < 5 else 0  # these are dull when low
        for at, length, sign in notes(line):
            self.play(lead, NOTES.index(sign) - 7 + up, start + at, length, LEAD, 0.15)
        drums = self.score.get("drums", []) if letter.isupper() else []
        for bar, chord in enumerate(chords):
            root = (int(chord) + 1) % 7 - 2  # the 6th and the 7th are taken from below
            # Each note of a chord stays in one octave, so that chords move by small steps.
            whole = [(root + third) % 7 for third in (0, 2, 4, 6)[: 3 + self.score.get("sevenths", False)]]
            for number, part in enumerate(self.score["band"] + drums):
                name, pattern, octaves, loudness = part
                pan = 0 if octaves < -1 else (-0.45, 0.45)[number % 2]
                for at, length, sign in notes(pattern):
                    degrees = whole if sign == "x" else [NOTES.index(sign) - 7 + root * (part not in drums)]
                    for degree in degrees:
                        when, share = start + bar * self.bar + at, loudness / len(degrees) ** 0.5
                        self.play(name, degree + 7 * octaves, when, length, share, pan)

    def air(self, name: str, loudness: float) -> None:
        if name in NOISES:
            (highest, swells), count = NOISES[name], len(self.mix)
            for side in (0, 1):
                swell = 0.3 + np.sin(np.pi * swells * np.arange(count) / count + 0.4 * side) ** 4
                self.mix[:, side] += loudness * swell * noise(count, 120, highest, side)
            return
        hertz, repeats, apart = CALLS[name]
        for at in self.random.uniform(0, self.seconds, round(self.seconds / apart)):
            pitch, pan = hertz * self.random.uniform(0.85, 1.1), self.random.uniform(-0.9, 0.9)
            for repeat in range(repeats):
                self.add(note(name, pitch, 0.1), at + 0.13 * repeat, loudness, pan)

    def render(self) -> Samples:
        for number, letter in enumerate(self.score["form"]):
            self.section(letter, number * 4 * self.bar)
        if "air" in self.score:
            self.air(*self.score["air"])
        count, echo = len(self.mix), self.score.get("echo", 0.4)
        for side in (0, 1):  # the echo of a room; by Fourier transform, it wraps round by itself
            room = noise(count, 300, 2500, 2 + side) * np.exp(
                -np.arange(count) / RATE / ECHO_TIME / (0.5 + echo)
            )
            wet = np.fft.irfft(np.fft.rfft(self.mix[:, side]) * np.fft.rfft(room), count)
            self.mix[:, side] += wet * echo * self.mix[:, side].std() / wet.std()
        # The file starts just before the first beat, where it is quiet, since Vorbis blurs a file's ends.
        mix = np.roll(self.mix, RATE // 50, axis=0)
        return mix * min(LOUDNESS / mix.std(), PEAK / abs(mix).max())


def main() -> None:
    for name, score in tomllib.loads((HERE / "music.toml").read_text()).items():
        path = HERE.parent / "assets" / "music" / f"{name}.ogg"
        with soundfile.SoundFile(path, "w", RATE, 2, compression_level=COMPRESSION) as file:
            for block in np.array_split(Tune(score).render(), 50):  # libsndfile crashes on a long one
                file.write(block)


if __name__ == "__main__":
    main()
