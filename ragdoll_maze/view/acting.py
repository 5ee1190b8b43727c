"""Gives the ragdoll its face, its hat and a pose to suit what is happening. None of this affects play."""

import math

from ursina import Entity

from common.characters import faces
from common.characters.hats import HATS, hat
from common.kinematics import ZERO, Vec, clamp, ease, toward, wave
from common.stage import Glow, Model, Solid, capsule, cylinder, disc
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.grid import DIRECTIONS
from ragdoll_maze.maze import forward
from ragdoll_maze.rules import Run
from ragdoll_maze.tile import is_slippery
from ragdoll_maze.view import poses
from ragdoll_maze.view.poses import Pose

HARD_BUMP = 0.6  # of top speed; anything gentler does not flatten it
DIZZY_TIME, PLEASED_TIME = 1.3, 0.9  # seconds
FEAR = 2.9  # units from something that patrols
STILL = 1.2  # units/s; any faster, and the springs move its limbs
POSE_RATE = 22.0  # per second: how quickly it goes into a pose, and out of it
LEAN_BACK, LOOK_UP = 13, 24  # degrees, so that a camera above sees its front
HEAD_TURN = 38  # degrees to each side; whichever way it runs, its face is towards the camera
FACE_GLOW = 1.1  # so that the whites of its eyes stay white in the lamplight
HAIR, FLAME = "#c8502a", "#ffd27a"


def hair() -> Model:
    """A few strands of wool, for when it has no hat."""
    strand = capsule(0.15, 0.5, 6).painted(HAIR).moved(y=0.3)
    return Model.joined([strand.turned(z=z * 1.2).moved(y=0.85).turned(x=8, z=z) for z in (-30, -10, 8, 27)])


def lantern(arm: Entity) -> Solid:
    cap = cylinder(0.12, 0.05, sides=6).painted("#6e3a16")
    glass = cylinder(0.16, 0.26, sides=6).painted(FLAME)
    look = Solid(cap + glass + cap.moved(y=0.26), parent=arm, y=-0.98, scale=1.35, glow=1.5)
    Glow(disc(0.7).turned(x=-40), parent=look, y=0.15, color=FLAME + "90", additive=True)
    return look


class Acting:
    def __init__(self, look: ragdoll.RagdollLook) -> None:
        self.look = look
        self.faces = {mood: Solid(faces.face(mood), parent=look.face, glow=FACE_GLOW) for mood in faces.MOODS}
        self.pupils = {mood: Solid(faces.pupils(mood), parent=self.faces[mood]) for mood in faces.PUPILS}
        self.hat = Solid(parent=look.face)
        self.hat_name = ""
        self.mood = ""
        self.pose = Pose("calm")  # the latest
        self.weight = 0.0  # how far the body is in that pose, from 0 to 1
        self.slapped_at = -math.inf  # when it last hit a wall hard
        self.slap_way = ZERO  # towards that wall
        self.velocity = ZERO  # in the last frame
        self.ended_at = math.inf
        self.lantern: Solid | None = None  # only in a dark maze

    def bump(self, run: Run, strength: float) -> None:
        if strength > HARD_BUMP:
            self.slapped_at = run.time
            self.slap_way = toward(90 * round((self.velocity - run.doll.velocity).heading / 90))

    def wear(self, name: str) -> None:
        if name != self.hat_name:
            self.hat.remove()
            self.hat = Solid(hat(name) if name in HATS else hair(), parent=self.look.face)
            self.hat_name = name

    def threat(self, run: Run) -> Vec | None:
        """The way to the nearest thing that patrols or chases, if it is near enough to frighten."""
        maze = run.maze
        column, row = run.state.spot.cell
        cells = [(column + x * far, row + y * far) for x, y in DIRECTIONS.values() for far in (0, 1)]
        homes = {home for cell in cells for home in maze.visitors.get(cell, ())} - run.displaced
        patrols = [home for home in homes if home in maze.roamers or home in maze.jumps]
        ways = [run.place_of(home, run.elapsed) - run.doll.position for home in patrols + run.chasers]
        return min((way for way in ways if way.length < FEAR), key=lambda way: way.length, default=None)

    def choose(self, run: Run, time: float, afraid: bool) -> Pose | str:
        """A pose, or only a mood if the springs are to go on moving the body."""
        state, doll = run.state, run.doll
        self.ended_at = min(self.ended_at, time) if run.is_over else math.inf
        if self.slapped_at > run.time:  # after a rewind
            self.slapped_at = -math.inf
        if run.is_over:
            ending = poses.celebrating if state.won else poses.lying
            return ending(time - self.ended_at)
        if glide := state.glide:
            heading = forward(glide.way).heading
            if glide.height:
                return poses.flying(time, heading, (time - glide.began) / glide.seconds)
            return poses.shoving(time, heading, moving=True)
        if state.trip:
            if run.board_at(state.spot_before or state.spot).is_hole(run.maze.cell_at(state.trip.vanish_at)):
                return poses.tumbling(time, 1 - run.size)
            return poses.cowering(time)
        if (since_slap := run.time - self.slapped_at) < poses.SLAP_TIME:
            return poses.slapped(since_slap, self.slap_way)
        if way := state.leaning[0]:
            return poses.shoving(time, forward(way).heading, moving=False)
        if way := state.spot.way:
            slippery = any(map(is_slippery, run.tiles_on(state.spot.cell)))
            riding = poses.windmilling if slippery else poses.surfing
            return riding(time, forward(way).heading)
        still = doll.velocity.length < STILL
        if run.time - state.landed < DIZZY_TIME:
            return poses.reeling(time) if still else "dizzy"
        if afraid:
            return poses.cowering(time) if still else "scared"
        if any(run.time - found < PLEASED_TIME for found in state.found.values()):
            return "happy"
        if still and since_slap < DIZZY_TIME:
            return "dizzy"
        return "blink" if faces.is_blinking(time) else "calm"

    def refresh(self, run: Run, time: float, seconds: float, calm: bool) -> None:
        """Call it after the look's follow(). With `calm`, for reduced motion, only the face changes."""
        look, threat = self.look, self.threat(run)
        chosen = self.choose(run, time, threat is not None)
        mood = chosen.mood if isinstance(chosen, Pose) else chosen
        self.show_mood("happy" if calm and run.state.won else mood)
        self.velocity = run.doll.velocity
        posed = isinstance(chosen, Pose) and not calm
        self.weight = ease(self.weight, posed, POSE_RATE, seconds) if seconds and not calm else float(posed)
        if isinstance(chosen, Pose):
            self.pose = chosen
        look.leaning.x = look.leaning.z = 0
        if self.weight > 0.01:
            self.blend_to(self.pose)
        if posed and run.state.trip and self.pose.height:  # it is falling, and not being whirled away
            look.scale, look.rotation_y = 1, 0
        if run.state.glide:
            look.leaning.y += run.height
        if run.maze.is_dark and not self.lantern:
            self.lantern = lantern(look.arms[0])
        look.leaning.rotation_x += LEAN_BACK
        self.turn_head(threat, time)

    def turn_head(self, threat: Vec | None, time: float) -> None:
        """Keep the face towards the camera, and the eyes on a threat or else on the way ahead."""
        look = self.look
        aside = self.velocity.x / ragdoll.TOP_SPEED
        facing = look.facing.rotation_y + look.torso.rotation_y
        nod = look.head.rotation_x / 3 - LOOK_UP + (look.leaning.rotation_x - LEAN_BACK) * 0.7
        look.head.rotation = (nod, 180 - HEAD_TURN * clamp(aside, -1, 1) - facing, look.head.rotation_z)
        if self.mood in self.pupils:
            x, z = (threat or self.velocity + Vec(0.7 * wave(time, 5.3), 0)).capped(1)
            self.pupils[self.mood].turn_to(faces.gaze((-x, z, 0.4)).tolist())

    def show_mood(self, mood: str) -> None:
        if mood != self.mood:
            self.mood = mood
            for name, face in self.faces.items():
                face.visible = name == mood

    def blend_to(self, pose: Pose) -> None:
        """Move the body from where the springs have put it, towards a pose."""
        look, weight = self.look, self.weight

        def turn(part: Entity, *angles: float) -> None:
            pairs = zip(part.rotation, angles, strict=True)
            part.rotation = tuple(now + ((angle - now + 180) % 360 - 180) * weight for now, angle in pairs)

        for limbs, angles in ((look.arms, pose.arms), (look.legs, pose.legs)):
            turn(limbs[0], angles[0], 0, angles[1])
            turn(limbs[1], angles[2], 0, -angles[3])
        turn(look.facing, *pose.body)
        turn(look.leaning, 0, 0, 0)
        shift = (pose.shift * weight).at_height(pose.height * weight)
        look.leaning.position = look.leaning.position * (1 - weight) + shift
        look.leaning.scale = look.leaning.scale * (1 - weight) + tuple(size * weight for size in pose.scale)
