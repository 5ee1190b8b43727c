"""A line of news for the player, such as "Sound off", that is shown for a few seconds."""

from common.simulation import LONGEST_FRAME

NOTICE_TIME = 1.5  # seconds, and more for a long one
READING_SPEED = 20  # characters a second


class Notices:
    def __init__(self) -> None:
        self.latest = ""
        self.seconds_left = 0.0

    @property
    def text(self) -> str:
        """What is on show now, if anything."""
        return self.latest if self.seconds_left > 0 else ""

    def notify(self, text: str) -> None:
        self.latest, self.seconds_left = text, NOTICE_TIME + len(text) / READING_SPEED

    def count_down(self, seconds: float) -> None:
        self.seconds_left -= min(seconds, LONGEST_FRAME)  # a level that loads slowly must not use it all up
