"""The program itself: the command line, the frame loop, the open level and the stack of screens."""

from common.window import patches

patches.before_importing_libraries()  # every way of starting a game imports this package first
