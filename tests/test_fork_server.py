"""A game that the tests fork must behave as one that is started in the ordinary way."""

import pytest

from tests.fork_server import COLD
from tests.helpers import command

REPORT = """
import os, sys, panda3d.core as panda
print(sys.argv[1:], os.getcwd(), os.environ["DISPLAY"], panda.ExecutionEnvironment.getEnvironmentVariable("DISPLAY"))
print("common" in sys.modules, panda.VirtualFileSystem.getGlobalPtr().exists("report.py"))
"""


@pytest.mark.parametrize(
    "ending", ["", "sys.exit('é')", "sys.exit(3)", "sys.stdout.flush(); os.kill(os.getpid(), 9)"]
)
def test_a_fork_sees_and_ends_as_a_new_python_does(tmp_path, ending):
    (tmp_path / "report.py").write_text(REPORT + ending, "utf-8")
    forked, cold = (
        vars(command("report", "a b", display="x", folder=tmp_path, env=env)) for env in ({}, COLD)
    )
    assert forked == cold and forked["stdout"] == f"['a b'] {tmp_path} x x\nFalse True\n"
