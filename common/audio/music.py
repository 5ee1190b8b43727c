"""Plays the world's music from assets/music, round and round, and fades from one tune to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common.folders import LAYERS
from common.window.plain_ursina import assets

LOUDEST = 0.25  # of full scale; the Speaker has the rest
FADE_IN, FADE_OUT = 1.5, 0.7  # seconds
ENDINGS = [".ogg", ".wav"]


@dataclass
class Track:
    sound: Any
    fade: float = 0.0  # from 0, silent, to 1


class Music:
    """Panda3D reads a long file a few seconds at a time, so a tune takes little time to start."""

    def __init__(self, manager: Any, notify: Callable[[str], None]) -> None:
        self.manager, self.notify = manager, notify
        self.manager.setConcurrentSoundLimit(0)  # no limit, so that two tunes can overlap in a fade
        self.volume = 1.0
        self.name: str | None = None
        self.file: Path | None = None
        self.tracks: dict[Path, Track] = {}

    def choose(self, name: str) -> None:
        """Name the tune to play, or none with "". If it is playing already, it goes on."""
        if name == self.name:
            return
        files = [file for layer in LAYERS for file in assets.files_in(layer / "assets" / "music")]
        self.name = name
        self.file = assets.match(name, ENDINGS, files) if name else None
        if name and not self.file:
            self.notify(f'There is no music "{name}". Put an .ogg or .wav file of that name in assets/music.')

    def look_again(self) -> None:
        """The mods may have changed, and with them the file that a name stands for."""
        self.name = None

    def set_volume(self, volume: float) -> None:
        self.volume = volume
        self.manager.setVolume(volume * LOUDEST)

    def frame(self, seconds: float, silent: bool) -> bool:
        """Returns whether a fade is under way."""
        wanted = self.file if self.volume and not silent and self.manager.isValid() else None
        if wanted and wanted not in self.tracks:
            self._start(wanted)
        for file, track in list(self.tracks.items()):
            fade = min(1.0, track.fade + (seconds / FADE_IN if file == wanted else -seconds / FADE_OUT))
            if fade < 0:
                self.tracks.pop(file).sound.stop()
            elif fade != track.fade:
                track.fade = fade
                track.sound.setVolume(fade)
        return any(track.fade < 1 for track in self.tracks.values())

    def _start(self, file: Path) -> None:
        sound = assets.sound(self.manager, file)
        if not sound.length():
            self.notify(f"{file.name} cannot be played. Save it again as an Ogg Vorbis or WAV file.")
            self.file = None
            return
        sound.setVolume(0)
        sound.setLoop(True)
        sound.play()
        self.tracks[file] = Track(sound)
