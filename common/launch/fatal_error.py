"""Ends the program with a plain sentence. What only a programmer would want goes into a log file."""

import platform
import sys
import tempfile
from typing import NoReturn


def stop(sentence: str, details: str) -> NoReturn:
    """Exit with a sentence, which should give the cause and then the remedy. The details are logged."""
    facts = f"Python {sys.version}\n{sys.executable}\n{platform.platform()}\n{sys.argv}"
    # The temp folder, since the pack's own may be read-only.
    with tempfile.NamedTemporaryFile(prefix="tumble-pack-", suffix=".log", delete=False) as log:
        log.write(f"{sentence}\n\n{facts}\n\n{details}\n".encode(errors="replace"))
    sys.exit(f"{sentence}\nThe details are in {log.name}")
