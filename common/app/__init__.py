"""The program itself: the command line, the frame loop, the open level and the stack of screens."""
