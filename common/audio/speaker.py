"""Plays the sounds in assets/sounds. An event with a sound's name plays that sound."""

import random
import time
from pathlib import Path
from typing import Any, NamedTuple

from common.audio import music
from common.folders import LAYERS
from common.window.plain_ursina import assets

VOICES = 6  # the most sounds at once, so that a pile of ragdolls is not too loud
LOUDEST = 0.5  # of one sound; all that are playing, with the music, add up to 1 at most, so nothing clips
QUIETEST = 0.03
REPEAT_GAP = 0.045  # seconds; the same sound again any sooner would only be heard as one louder one
PITCH_SPREAD = 0.07  # the random change of pitch, so that repeated sounds differ a little
TUNES = ("cup", "fanfare")  # these are music, so their pitch is never changed


class Voice(NamedTuple):
    name: str
    loudness: float
    started: float
    sound: Any


class Speaker:
    """With no sound device, Panda3D gives it a manager that plays nothing, and it carries on.

    If the device is unplugged there is silence until the next start, because OpenAL never reopens it.
    """

    def __init__(self, manager: Any) -> None:
        self.manager = manager
        self.volume = 1.0
        self.voices: list[Voice] = []

    def play(self, name: str, strength: float = 1.0) -> None:
        """Harder hits, up to a strength of 1, are louder."""
        files = (layer / "assets" / "sounds" / f"{name}.{end}" for layer in LAYERS for end in ("wav", "ogg"))
        file = next(filter(Path.exists, files), None) if self.volume else None
        if file is None:
            return
        now = time.monotonic()
        self.voices = [voice for voice in self.voices if voice.sound.status() == voice.sound.PLAYING]
        room = 1 - music.LOUDEST - sum(voice.loudness for voice in self.voices)
        loudness = min(room, LOUDEST * (0.12 + 0.88 * min(1.0, strength)))
        repeated = any(voice.name == name and now - voice.started < REPEAT_GAP for voice in self.voices)
        if repeated or loudness < QUIETEST or len(self.voices) >= VOICES:
            return
        sound = assets.sound(self.manager, file)
        sound.setVolume(loudness)
        sound.setPlayRate(1 if name in TUNES else 1 + random.uniform(-PITCH_SPREAD, PITCH_SPREAD))
        sound.play()
        self.voices.append(Voice(name, loudness, now, sound))

    def set_volume(self, volume: float) -> None:
        self.volume = volume
        self.manager.setVolume(volume)  # which a mod's Audio plays through too
