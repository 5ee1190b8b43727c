"""While the game is paused no force can act, so the hand moves what it holds in another way."""

from collections.abc import Iterator

import numpy as np

from common.rotations import Array
from drop_dummy.link import Distance
from drop_dummy.physics.hand import Hand
from drop_dummy.physics.links.posing import posed
from drop_dummy.physics.links.tie import Tie, group_of, is_tethered
from drop_dummy.physics.rig import Rig
from drop_dummy.rules.sandbox import Sandbox

NUDGE = 0.03  # units; a smaller move is ignored, so that a click does not stop a moving thing
DENT = 0.02  # units; things that rest on each other overlap by less than this
CLIMB = 0.1  # units; a carried thing that is in another's way rises by this much until it is clear...
HIGHEST_CLIMB = 6.0  # ...or stays where it was, if this is not enough
SHARES = (1, 0.5, 0.25, 0.1)  # of the way to the hand, which a tethered thing tries in turn


def carry(sandbox: Sandbox) -> None:
    """Move the held body to the hand, with all that is linked to it."""
    hand = sandbox.hand
    if not hand or abs(hand.position - hand.target).max() < NUDGE:
        return
    hand.position = hand.target.copy()
    ties = group_of(hand.rig, sandbox.world.links.ties)
    if is_tethered(ties):  # then springs stretch, and what is beyond them stays
        rigid = [tie for tie in ties if not is_springy(tie)]
        ties = group_of(hand.rig, [tie for tie in rigid if tie.ends[0].rig is not tie.ends[1].rig])
    before = {rig: rig.poses() for rig in (hand.rig, *(rig for tie in ties for rig in tie.movers))}
    overlapping = [pair for rig in before for tie in rig.ties for pair in tie.overlapping()]
    own_ids = {part_id for pair in overlapping for part_id in pair}
    harmless = own_ids | {part_id for rig in before for part_id in rig.ids} | sandbox.world.activity.not_solid
    tries = swings(hand, ties) if is_tethered(ties) else shifts(hand, before, sandbox.arena.corners())
    for poses in tries:
        move_all(sandbox, poses)
        if all(other in harmless for rig in before for _, other, _, _ in rig.near(-DENT)):
            for actor in (actor for actor in sandbox.actors if actor.rig in before):
                actor.rig.launch(np.zeros((len(actor.rig.ids), 6)))
                actor.shift_fittings(poses[actor.rig][0, :3] - before[actor.rig][0, :3])
            sandbox.wake_all()
            break
        move_all(sandbox, before)
    sandbox.moves += 1


def is_springy(tie: Tie) -> bool:
    return isinstance(tie.constraint, Distance) and bool(tie.constraint.stiffness)


def move_all(sandbox: Sandbox, poses: dict[Rig, Array]) -> None:
    for rig, rows in poses.items():
        sandbox.world.move(rig, rows)


def shifts(hand: Hand, before: dict[Rig, Array], corners: Array) -> Iterator[dict[Rig, Array]]:
    """The poses to try for a group that moves in one piece: at the hand, and then higher and higher."""
    boxes, (least, most) = np.array([rig.bounds() for rig in before]), corners
    low, high = boxes[:, 0].min(0), boxes[:, 1].max(0)
    wanted = np.clip(hand.target - hand.rig.point(hand.part, hand.grip)[0], least - low, most - high)
    for climb in np.arange(0, min(HIGHEST_CLIMB, most[1] - high[1] - wanted[1]), CLIMB):
        shift = np.append(wanted + np.array([0, climb, 0]), np.zeros(4))
        yield {rig: poses + shift for rig, poses in before.items()}


def swings(hand: Hand, ties: list[Tie]) -> Iterator[dict[Rig, Array]]:
    """The poses to try for a tethered group: as near the hand as its links allow, and then less far."""
    place = hand.rig.point(hand.part, hand.grip)[0]
    for share in SHARES:
        yield posed(ties, hand.rig, place, place + (hand.target - place) * share)
