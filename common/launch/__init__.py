"""What the play scripts run: sets up a private Python environment, then starts a game in it.

All of this runs before anything is installed, on whatever Python the player has. So it uses only the
standard library, and nothing newer than Python 3.7.
"""

import sys

if sys.version_info < (3, 7):  # noqa: UP036
    sys.exit("This Python is too old to start Tumble Pack. Install Python 3.13 from python.org.")
