"""The settings that hold in this run: the saved ones, with what the command line asks for on top."""

import argparse
import math

from common.audio.music import Music
from common.audio.speaker import Speaker
from common.storage.saved import Saved
from common.window.display import Display
from common.window.quality import LEVELS, AutoQuality, Quality


class Preferences:
    def __init__(
        self, saved: Saved, options: argparse.Namespace, speaker: Speaker, music: Music, display: Display
    ) -> None:
        self.saved, self.speaker, self.music, self.display = saved, speaker, music, display
        self.auto_quality = AutoQuality(display.base.win.getGsg().getDriverRenderer())
        self.settings = saved.contents.settings.model_copy()  # a copy, so that the options are not saved
        self.settings.quality = options.quality or self.settings.quality
        self.settings.muted |= options.mute
        if options.fullscreen or options.size or options.frames:
            self.settings.fullscreen = options.fullscreen
        self._apply()

    @property
    def quality(self) -> Quality:
        return LEVELS[self.auto_quality.name if self.settings.quality == "auto" else self.settings.quality]

    def eased(self, seconds: float) -> float:
        """The time to give to a camera or a panel that glides. With reduced motion it arrives at once."""
        return math.inf if self.settings.reduced_motion else seconds

    def set(self, name: str, value: object) -> None:
        """Change a setting, and save it."""
        setattr(self.settings, name, value)
        self.saved.set(name, value)
        self._apply()

    def toggle(self, name: str) -> None:
        self.set(name, not getattr(self.settings, name))

    def _apply(self) -> None:
        share = 0 if self.settings.muted else self.settings.volume / 100
        self.speaker.set_volume(share**2)  # squared, so that half way sounds half as loud
        self.music.set_volume((share * self.settings.music / 100) ** 2)
        self.display.set_fullscreen(self.settings.fullscreen)
