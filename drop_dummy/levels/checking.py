"""What --check does for a scene. Any scene that opens can be played, so it only counts what is there."""

from common.words import counted
from drop_dummy.rules import Sandbox


def check(sandbox: Sandbox) -> str:
    counts = [
        counted(len(sandbox.group("Ragdolls")), "ragdoll"),
        counted(len(sandbox.group("Props")), "prop"),
    ]
    if sandbox.links:
        counts.append(counted(len(sandbox.links), "link"))
    return ", ".join(counts)
