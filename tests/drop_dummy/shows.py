"""Watches the chain reaction. Run this file for a longer study: python -m tests.drop_dummy.shows [TRIALS]"""

import json
import math
import random
import re
import sys

from common.levels.toml.document import TomlDocument
from drop_dummy.__main__ import INFO
from drop_dummy.levels import scene_file
from tests.drop_dummy.machines import body

STAGES = ["marble", "last domino", "weight", "parcel", "pendulum", "barrel", "fan", "airship", "sled", "star"]
STAGES += ["firework", "finale"]


def nudged(name, seed, most=0.005):
    """A scene with every position moved by up to this much along each axis."""
    chance, text = random.Random(seed), INFO.find_level(name).read_text("utf-8")

    def moved(found):
        x, y, z = (one + chance.uniform(-most, most) for one in json.loads(found[1]))
        return f"position = {[x, abs(y), z]}"

    return scene_file.build(TomlDocument(re.sub(r"position = (\[.*?\])", moved, text)), seed)


def has_begun(sandbox, stage):
    if stage == "finale":
        return not sandbox.find("wall")
    if stage == "fan":
        return body(sandbox, stage).on
    start = next(one.position for one in sandbox.scene.bodies if one.name == stage)
    return math.dist(body(sandbox, stage).position, start) > 0.6


def stages_seen(sandbox, seen=(), until=16):
    """The stages in the order in which they begin."""
    seen = list(seen)
    while sandbox.time < until and "finale" not in seen:
        for _ in range(6):
            sandbox.step()
        seen += [stage for stage in STAGES if stage not in seen and has_begun(sandbox, stage)]
    return seen


def interrupted(sandbox, how, when):
    """The stages of a run that is reset, undone or continued from an autosave at some time."""
    seen = stages_seen(sandbox, until=when)
    sandbox.remember()
    if how == "reset":
        sandbox.restart()
        return stages_seen(sandbox)
    if how == "undo":
        stages_seen(sandbox, seen, when + 1.5)
        sandbox.undo()
    if how == "continue":
        progress, sandbox = json.dumps(sandbox.progress()), nudged("chain-reaction", 0, 0)
        sandbox.resume(json.loads(progress))
    return stages_seen(sandbox, seen)


if __name__ == "__main__":
    trials, worked = int(sys.argv[1]) if sys.argv[1:] else 20, 0
    for seed in range(trials):
        how, when = ("plain", "reset", "undo", "continue")[seed % 4], random.Random(seed).uniform(0.5, 10)
        seen = interrupted(nudged("chain-reaction", seed, 0.005 * (seed > 3)), how, when)
        worked += seen == STAGES
        if seen != STAGES:
            print(f"seed {seed}, {how} at {when:.1f} s: {seen}")
    print(f"{worked} of {trials} ran through every stage in order")
