"""Records what the games really play, through OpenAL's driver that writes a file."""

import wave

import numpy as np
import pytest

from common.folders import asset

SMALL = ("--size", "427x240")
SOUNDS = sorted(path.stem for path in asset("sounds").glob("*.wav"))


@pytest.fixture
def listen(play, tmp_path):
    """Opens a game, and gives it back with a function that returns the sound since it was last called."""
    recording = tmp_path / "out.wav"
    (tmp_path / "al.conf").write_text(
        f"[general]\nsample-type=float32\nchannels=mono\noutput-limiter=false\n[wave]\nfile={recording}\n"
    )

    def start(game, music=0):
        window = play(
            game,
            *SMALL,
            steady=False,
            env={"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "al.conf")},
        )
        window.ask(lambda p: (p.set("volume", 100), p.set("music", music)))
        heard = 0

        def since():
            nonlocal heard
            window.wait(
                lambda p: all(voice.sound.status() != voice.sound.PLAYING for voice in p.speaker.voices)
            )
            window.frames(15)
            data = recording.read_bytes().partition(b"data")[2][4:]
            samples = np.frombuffer(data[: len(data) // 4 * 4], "<f4")
            new, heard = samples[heard:], len(samples)
            return abs(new).max()

        return window, since

    return start


@pytest.mark.parametrize("name", SOUNDS)
def test_each_sound_is_there_with_headroom_and_no_click_at_its_ends(name):
    with wave.open(str(asset(f"sounds/{name}.wav"))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
    assert 0.5 < abs(samples).max() < 0.95 and abs(samples[[0, -1]]).max() < 0.01


def test_a_putt_is_heard_harder_is_louder_and_mute_is_silent(listen):
    window, loudest = listen("ramp_rally")
    assert loudest() == 0
    peaks = []
    for power in (0.1, 0.6):
        window.ask(lambda p: (p.rules.restart(), p.rules.tee_off(), p.rules.shoot(0, power)))
        peaks.append(loudest())
    assert 0.02 < peaks[0] < peaks[1] * 0.6 and peaks[1] < 1
    window.key("m")
    window.ask(lambda p: (p.rules.restart(), p.rules.tee_off(), p.rules.shoot(0, 1)))
    assert loudest() == 0


def test_a_pile_is_no_roar_and_nothing_clips(listen):
    window, loudest = listen("drop_dummy")
    window.do(
        lambda p: [
            p.rules.drop(key, (x, 0, z))
            for key in ("click", "b", "c")
            for x in (-5, 0, 5)
            for z in (-5, 0, 5)
        ]
    )
    names, dust = set(), 0
    while window.ask(lambda p: p.rules.time) < 3:
        voices, puffs = window.ask(
            lambda p: ([voice.name for voice in p.speaker.voices], len(p.game.sparks.rows["ball"]))
        )
        assert len(voices) <= 6
        names, dust = names | set(voices), max(dust, puffs)
    window.ask(lambda p: ([p.speaker.play(name) for name in SOUNDS], setattr(p, "paused", True)))
    assert {"thud", "boing"} <= names and dust > 20
    assert 0.2 < loudest() < 0.99


def test_no_sound_device_means_silence_and_no_error(play):
    window = play("ragdoll_maze", *SMALL, env={"ALSOFT_DRIVERS": "none-at-all"})
    assert not window.ask(lambda p: p.speaker.manager.isValid())
    window.hold("a", lambda p: p.rules.state.elapsed > 0.5)
    assert window.log.read_text() == ""
