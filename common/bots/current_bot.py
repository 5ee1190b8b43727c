"""A running bot is known to Python as this module.

On Windows and macOS, a child from `multiprocessing` finds its function by importing the module that defined
it. That import comes here, and loads the bot's file.
"""

import os
import pathlib

if "TUMBLE_PACK_BOT" in os.environ:
    __file__ = os.environ["TUMBLE_PACK_BOT"]
    exec(compile(pathlib.Path(__file__).read_bytes(), __file__, "exec"))
