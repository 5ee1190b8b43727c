"""The editor for a level that is made of [[tables]], one for each thing, as a course and a scene are.

Each class adds to the one before: TableEditor changes the tables, DragEditor adds the pointer, and
ThingEditor adds the commands and the inspector. A game subclasses the last.
"""

from common.editor.things.editor import ThingEditor

__all__ = ["ThingEditor"]
