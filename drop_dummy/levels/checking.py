"""What --check does for a scene. Any scene that opens can be played, so it only counts what is there."""

from common.words import counted
from drop_dummy.rules import Sandbox


def check(sandbox: Sandbox) -> str:
    counts = [counted(len(sandbox.group(name)), name[:-1].lower()) for name in ("Ragdolls", "Props")]
    return ", ".join(counts + [counted(len(sandbox.links), "link")] * bool(sandbox.links))
