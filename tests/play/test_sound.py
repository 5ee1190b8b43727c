"""Records what the games really play, through OpenAL's driver that writes a file."""

import json
import tomllib
import wave

import numpy as np
import pytest
from panda3d.core import Datagram, Filename, MovieAudio

from common.folders import PACK, asset
from tests.mods import write_mod

SMALL = ("--size", "427x240")
SOUNDS = sorted(path.stem for path in asset("sounds").glob("*.wav"))


def peak(samples):
    return abs(samples).max()


def decoded(file):
    """A file's samples, as the game's own decoder gives them, and how many there are in a second."""
    cursor, data = MovieAudio.get(Filename.fromOsSpecific(str(file))).open(), Datagram()
    cursor.readSamples(round(cursor.length() * cursor.audioRate()), data)
    return np.frombuffer(bytes(data), "<i2").reshape(-1, cursor.audioChannels()) / 32768, cursor.audioRate()


def kinks(samples):
    """How sharply the wave bends at each sample. A click is a sharp bend."""
    return abs(np.diff(samples, 2, axis=0))


@pytest.fixture
def listen(play, home, tmp_path):
    """Opens a game, and gives it back with a function that returns the sound since it was last called."""
    recording = tmp_path / "out.wav"
    (tmp_path / "al.conf").write_text(
        f"[general]\nsample-type=float32\nchannels=mono\noutput-limiter=false\n[wave]\nfile={recording}\n"
    )

    def start(game, *options, music=0):
        settings = {"volume": 100, "music": music}
        (home / "saved.json").write_text(json.dumps({"format": 1, "settings": settings}))
        window = play(
            game,
            *SMALL,
            *options,
            steady=False,
            env={"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "al.conf")},
        )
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
            return new

        return window, since

    return start


@pytest.mark.parametrize("name", SOUNDS)
def test_each_sound_is_there_with_headroom_and_no_click_at_its_ends(name):
    with wave.open(str(asset(f"sounds/{name}.wav"))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
    assert 0.5 < abs(samples).max() < 0.95 and abs(samples[[0, -1]]).max() < 0.01


def test_a_putt_is_heard_harder_is_louder_and_mute_is_silent(listen):
    window, since = listen("ramp_rally")
    assert peak(since()) == 0
    peaks = []
    for power in (0.1, 0.6):
        window.ask(lambda p: (p.rules.restart(), p.rules.tee_off(), p.rules.shoot(0, power)))
        peaks.append(peak(since()))
    assert 0.02 < peaks[0] < peaks[1] * 0.6 and peaks[1] < 1
    window.key("m")
    window.ask(lambda p: (p.rules.restart(), p.rules.tee_off(), p.rules.shoot(0, 1)))
    assert peak(since()) == 0


def test_a_pile_is_no_roar_and_nothing_clips(listen):
    window, since = listen("drop_dummy")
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
    assert 0.2 < peak(since()) < 0.99


def test_no_sound_device_means_silence_and_no_error(play):
    window = play("ragdoll_maze", *SMALL, env={"ALSOFT_DRIVERS": "none-at-all"})
    assert not window.ask(lambda p: p.speaker.manager.isValid())
    window.hold("a", lambda p: p.rules.state.elapsed > 0.5)
    assert window.log.read_text() == ""


@pytest.mark.parametrize("file", sorted(asset("music").glob("*.ogg")), ids=lambda file: file.stem)
def test_each_tune_is_long_and_level_with_headroom_and_no_seam(file):
    samples, rate = decoded(file)
    assert len(samples) >= 45 * rate and 0.11 < samples.std() < 0.15 and peak(samples) < 0.95
    round_the_seam = np.roll(samples, rate // 20, axis=0)[: rate // 10]
    assert round_the_seam.std() > 0.01 and kinks(round_the_seam[rate // 20 - 2 :][:4]).max() < 0.02


def test_each_world_has_a_tune_of_its_own():
    names = [tomllib.loads(file.read_text("utf-8"))["music"] for file in PACK.glob("*/worlds/*.toml")]
    assert len(names) == len(set(names)) > 0 and all(asset(f"music/{name}.ogg").exists() for name in names)


def test_music_loops_goes_on_over_a_restart_and_knows_when_to_be_silent(listen):
    window, since = listen("ragdoll_maze", music=100)

    def tracks(p):
        return list(p.app.music.tracks.values())

    def assert_silent():
        window.wait(lambda p: not tracks(p))
        since()
        assert peak(since()) == 0

    window.wait(lambda p: tracks(p)[0].fade == 1)
    window.do(lambda p: ((sound := tracks(p)[0].sound).setTime(sound.length() - 2), sound.play()))
    window.wait(lambda p: tracks(p)[0].sound.getTime() > tracks(p)[0].sound.length() - 1.9)
    since()
    window.do(lambda p: (p.restart(), p.open(p.level), p.rebuild_stage()))
    window.wait(lambda p: 0.3 < tracks(p)[0].sound.getTime() % tracks(p)[0].sound.length() < 40)
    heard = since()
    stretches = heard[: len(heard) // 500 * 500].reshape(-1, 500)  # of about 10 ms
    assert stretches.std(axis=1).min() > 0.001 and peak(heard) < 0.35 and kinks(heard).max() < 0.005

    window.key("l")
    assert_silent()
    window.key("l")
    window.wait(lambda p: tracks(p)[0].fade > 0.3)
    window.key("m")
    assert_silent()
    window.key("m")
    window.xdotool("windowunmap", "--sync", window.id)
    window.wait(lambda p: p.minimised)
    assert_silent()


def test_a_mods_world_brings_its_own_music_and_a_missing_or_broken_file_is_named(play, tmp_path):
    world = (PACK / "ragdoll_maze/worlds/castle.toml").read_text("utf-8")
    files = {"ragdoll_maze/worlds/castle.toml": world.replace('music = "castle"', 'music = "my tune"')}
    mod = write_mod(tmp_path / "mod", files | {"assets/music/broken.ogg": "not a sound"})
    window = play("ragdoll_maze", *SMALL, "--mod", mod)
    assert window.ask(lambda p: p.notice).startswith('There is no music "my tune"')
    (mod / "assets/music/My Tune.WAV").write_bytes(asset("sounds/fanfare.wav").read_bytes())
    window.do(lambda p: p.rebuild_stage())

    def fades(p):
        return {file.name: track.fade for file, track in p.app.music.tracks.items()}

    window.wait(lambda p: fades(p).get("My Tune.WAV", 0) > 0.3)
    window.do(lambda p: setattr(p.game, "world", p.game.world.model_copy(update={"music": "ice"})))
    both = window.ask(fades)
    assert 0 < both["ice.ogg"] < 0.1 < both["My Tune.WAV"]
    window.wait(lambda p: list(fades(p)) == ["ice.ogg"])
    window.do(lambda p: setattr(p.game, "world", p.game.world.model_copy(update={"music": "broken"})))
    assert window.ask(lambda p: p.notice).startswith("broken.ogg cannot be played")
    window.log.write_text("")  # Panda3D has said so too
