"""Sets up what the tests need, and runs them: python3 tests/run.py [pytest's options]

With --lint, it runs ruff, mypy and import-linter instead.
"""

import os
import subprocess
import sys
from pathlib import Path

# One worker for each core. Tests that share a slow fixture are marked as a group, and go to one worker.
PYTEST = ["-m", "pytest", "--numprocesses=logical", "--maxprocesses=8", "--dist=loadgroup"]
LINT = [
    ["-m", "ruff", "check", "."],
    ["-m", "ruff", "format", "--check", "."],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
]

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from common.launch.environment import prepare
    from common.launch.pins import LIBRARIES, PACK

    python = prepare(LIBRARIES, "requirements-dev.txt", needs_pybullet=True)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every game started would compile the libraries
    for tool in LINT if sys.argv[1:] == ["--lint"] else [[*PYTEST, *sys.argv[1:]]]:
        status = subprocess.call([str(python), *tool], cwd=PACK)
        if status:
            sys.exit(status)
