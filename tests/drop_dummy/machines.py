"""Scene files with links, as text, and ways to measure them."""

import json
import math

import numpy as np

from common.levels.toml.document import TomlDocument
from drop_dummy.levels import scene_file

G = 9.81


def value_text(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {value_text(one)}" for key, one in value.items()) + "}"
    return f"[{', '.join(map(value_text, value))}]" if isinstance(value, list | tuple) else json.dumps(value)


def table(kind, **keys):
    return f"[[{kind}]]\n" + "".join(f"{key} = {value_text(value)}\n" for key, value in keys.items())


def built(*texts):
    return scene_file.build(TomlDocument("\n".join(texts)), 1)


def on(body, *at):
    return {"body": body, "at": at}


def pendulum(name, kind, length, degrees, radius=0.1, mass=1, z=0, **keys):
    angle = math.radians(degrees)
    place = (length * math.sin(angle), 15 - length * math.cos(angle), z)
    bob = table("ball", name=name, position=place, radius=radius, mass=mass)
    return bob + table(kind, ends=[(0, 15, z), name], **keys)


def true_period(length, degrees, gravity=G):
    a, b = 1, math.cos(math.radians(degrees) / 2)
    for _ in range(8):  # the arithmetic-geometric mean
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.tau * math.sqrt(length / gravity) / a


def period_of(times, values):
    at = np.flatnonzero((values[:-1] > 0) & (values[1:] <= 0))
    return np.diff(times[at] + values[at] / (values[at] - values[at + 1]) * (times[1] - times[0])).mean()


def bridge(kind="hinge", planks=20, pitch=0.7, height=5, z=0, name="plank", mass=5):
    """Flat and taut between two fixed points, which is the hardest way to start."""
    left, gap = -planks * pitch / 2, 0.1 * (kind == "rope")
    texts, half = [], pitch / 2 - gap
    for n in range(planks):
        place = (left + (n + 0.5) * pitch, height, z)
        texts.append(
            table("plank", name=f"{name} {n}", position=place, size=(pitch * 0.85, 0.2, 4), mass=mass)
        )
    for n in range(planks + 1):
        for side in (-1.4, 1.4) if kind == "rope" else (0,):
            first = on(f"{name} {n - 1}", half, 0, side) if n else (left, height, z + side)
            second = on(f"{name} {n}", -half, 0, side) if n < planks else (-left, height, z + side)
            texts.append(table(kind, ends=[first, second]))
    return "".join(texts)


def car(x=-20, motor=-6, **keys):
    """It drives towards +x, with a dummy welded to it."""
    texts = [table("plank", name="car", position=(x, 0.8, 0), size=(4, 0.4, 1.8), mass=120)]
    for n, (ahead, side) in enumerate([(1.5, 1.2), (1.5, -1.2), (-1.5, 1.2), (-1.5, -1.2)]):
        texts.append(table("wheel", name=f"wheel {n}", position=(x + ahead, 0.7, side)))
        texts.append(table("hinge", ends=["car", f"wheel {n}"], axis=(0, 0, 1), motor=motor, **keys))
    texts.append(table("ragdoll", name="dummy", position=(x, 2.9, 0), rotation=(0, -90, 0)))
    return "".join(texts) + table("weld", ends=["car", "dummy"])


def chain(masses, kind="rope", pitch=0.5, z=0, name="bead"):
    """Balls in a level line from a fixed point, so that they fall and crack like a whip."""
    texts = []
    for n, mass in enumerate(masses):
        place = (pitch * (n + 1), 15, z)
        texts.append(table("ball", name=f"{name} {n}", position=place, radius=pitch / 4, mass=mass))
        texts.append(table(kind, ends=[f"{name} {n - 1}" if n else (0, 15, z), f"{name} {n}"]))
    return "".join(texts)


def play(sandbox, seconds, watch=lambda sandbox: 0, every=1):
    """Returns what `watch` gave at the start, and after every so many steps."""
    seen = [watch(sandbox)]
    for step in range(1, round(seconds * 120) + 1):
        sandbox.step()
        if step % every == 0:
            seen.append(watch(sandbox))
    return np.array(seen)


def energy(sandbox):
    return sum(one.kinetic + one.potential for one in sandbox.readings())


def widest_gap(sandbox):
    """The most that a link which cannot stretch has been pulled out of shape."""
    links = [one.link for one in sandbox.links.values() if not getattr(one.link, "stiffness", None)]
    return max(math.dist(*link.places) - getattr(link, "length", 0) for link in links)


def body(sandbox, name):
    return next(actor.body for actor in sandbox.actors if actor.name == name)
