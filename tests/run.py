"""Sets up what the tests need, and runs them: python3 tests/run.py [pytest's options]

With --lint, it runs ruff and mypy instead.
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from common.launch import PACK, prepare

    python = prepare("requirements.txt", "requirements-dev.txt")
    lint = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]]
    for tool in lint if sys.argv[1:] == ["--lint"] else [["pytest", *sys.argv[1:]]]:
        if status := subprocess.call([python, "-m", *tool], cwd=PACK):
            sys.exit(status)
