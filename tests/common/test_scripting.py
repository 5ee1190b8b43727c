"""Memory and hooks, on a level with no game round it."""

import base64
import json
import pickle
import random
import sys
from collections import Counter, deque
from functools import cached_property
from types import ModuleType

import numpy as np
import pytest
from pydantic import ValidationError

from common.faults import ModError
from common.kinematics import Vec
from common.scripting.game_object import GameObject, ask_for_look
from common.scripting.level import MOST_ADDED, Level
from common.scripting.saving import SavedThing, read_memory, write_memory
from common.scripting.store import freeze
from common.things import Positive

MOD = """
from dataclasses import dataclass
from common.scripting.game_object import GameObject

@dataclass
class Note:
    words: list

class Coin(GameObject):
    taken = False
    hits = []
    _secret = {}
    def on_start(self, level):
        self.worth = WORTH
        level.memory.score = 0
"""


@pytest.fixture
def load(monkeypatch):
    def load(worth=1):
        module = ModuleType("some_game.entities.coin")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(MOD.replace("WORTH", str(worth)), vars(module))
        return module

    return load


class Plain(Level):
    time = 0.0

    def __init__(self, *things):
        for key, thing in enumerate(things):
            freeze(thing, key)
        self.load_things([(thing, [key]) for key, thing in enumerate(things)], things.__getitem__)
        self.start_things()


def described(level):
    """All that a level remembers, with another thing shown as its place in the list."""
    things = level.find(GameObject)

    def show(value):
        if isinstance(value, GameObject):
            return things.index(value) if value in things else "gone"
        return [show(item) for item in value] if isinstance(value, list) else repr(value)

    return [{name: show(value) for name, value in vars(thing).items()} for thing in (*things, level.memory)]


def meddle(level, mod, chance):
    things = level.find("coin")
    if not things or chance.random() < 0.15:
        level.add(mod.Coin(taken=chance.random() < 0.5))
        return
    thing, other = chance.choice(things), chance.choice(things)
    chance.choice(
        [
            lambda: setattr(thing, "taken", not thing.taken),
            lambda: thing.hits.append(chance.random()),
            lambda: thing.hits.append(other),
            lambda: thing._secret.update({(1, chance.randrange(3)): [chance.random()]}),
            lambda: setattr(thing, "friend", other),
            lambda: setattr(thing, "note", mod.Note([Vec(1, chance.random())])),
            lambda: setattr(thing, "odds", [np.arange(3), deque([1]), Counter("aab")]),
            lambda: setattr(level.memory, "score", level.memory.score + level.chance.randrange(9)),
            lambda: level.remove(thing),
        ]
    )()


@pytest.mark.parametrize("seed", range(25))
def test_any_snapshot_comes_back_whole_in_any_order_and_in_an_autosave(load, seed):
    mod, chance, kept = load(), random.Random(seed), []
    level = Plain(mod.Coin(), mod.Coin(), mod.Coin(taken=True))
    for _ in range(40):
        for _ in range(chance.randrange(4)):
            meddle(level, mod, chance)
        kept.append((level.things.snapshot(), described(level)))
        if chance.random() < 0.3:
            memory, expected = chance.choice(kept)
            level.things.restore(memory)
            assert described(level) == expected
    text = json.dumps([thing.model_dump() for thing in write_memory(level.things, whole=True)])
    expected, mod = described(level), load()
    later = Plain(mod.Coin(), mod.Coin(), mod.Coin(taken=True))
    read_memory(later.things, [SavedThing(**thing) for thing in json.loads(text)], whole=True)
    assert described(later) == expected


def test_a_reload_keeps_what_play_changed_and_takes_the_rest_from_the_new_code(load):
    mod = load(worth=1)
    old = Plain(mod.Coin(), mod.Coin())
    old.find("coin")[1].taken = True
    old.find("coin")[1].note = mod.Note(["hello"])
    mod = load(worth=5)
    new = Plain(mod.Coin(), mod.Coin())
    read_memory(new.things, write_memory(old.things, whole=False), whole=False)
    assert [(coin.taken, coin.worth) for coin in new.find(mod.Coin)] == [(False, 5), (True, 5)]
    assert new.find(mod.Coin)[1].note == mod.Note(["hello"])


def test_an_autosave_cannot_name_a_function_to_run(load, tmp_path):
    class Maker:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    level = Plain(load().Coin())
    values = {"taken": base64.b64encode(pickle.dumps(Maker())).decode()}
    read_memory(level.things, [SavedThing(key=0, kind="some_game.entities.coin Coin", values=values)], True)
    assert not (tmp_path / "made").exists() and level.find("coin")[0].taken is False


def test_keys_need_no_types_and_keep_the_limits_of_their_base():
    class Base(GameObject):
        mass: Positive = 1

    class Heavy(Base):
        mass = 8
        lives = 3
        solid = False
        LOUDNESS = 2

    assert (Heavy().mass, Heavy(lives=2.5).lives, Heavy.solid, Heavy.LOUDNESS) == (8, 2.5, False, 2)
    assert Heavy.model_fields.keys() == {"mass", "lives"}
    for keys in ({"mass": -1}, {"lives": "many"}):
        with pytest.raises(ValidationError):
            Heavy(**keys)


def test_a_level_that_remembers_nothing_keeps_nothing():
    class Rock(GameObject):
        position: Vec = Vec(0, 0)

        @cached_property
        def far(self):
            return self.position.length

        def look(self):
            self.shade = 0.5

    level = Plain(original := Rock())
    first, (rock,) = level.things.snapshot(), level.find(Rock)
    ask_for_look(rock)
    assert rock.far == 0 and level.things.snapshot() is first
    rock.position = (3, 4)
    assert rock.far == 5 and rock == original and original.far == 0
    level.things.restore(first)
    assert (rock.far, rock.shade) == (0, 0.5)
    with pytest.raises(AttributeError, match="original"):
        original.position = Vec(1, 1)


def test_what_look_would_set_is_ignored_where_nothing_is_drawn():
    class Lamp(GameObject):
        def look(self):
            self.bulb = None

    (lamp,) = Plain(Lamp()).find(Lamp)
    lamp.bulb.y += 1
    lamp.bulb.animate_scale(2, duration=1)
    with pytest.raises(AttributeError, match="Lamp has no 'blub'"):
        lamp.blub  # noqa: B018


def test_slips_with_the_level_say_what_was_expected(load):
    class Lock(GameObject):
        def allows_win(self, level):
            pass

    mod = load()
    level = Plain(Lock())
    with pytest.raises(ModError, match="return True or False"):
        level.may_win  # noqa: B018
    with pytest.raises(TypeError, match="with its brackets"):
        level.add(mod.Coin)
    with pytest.raises(TypeError, match="needs one thing"):
        level.remove(level.find(Lock))
    with pytest.raises(ValueError, match="keep each label the same"):
        for number in range(20):
            level.counter(f"Coins: {number}", "")
    with pytest.raises(ValueError, match="remove"):
        for _ in range(MOST_ADDED + 1):
            level.add(mod.Coin())
