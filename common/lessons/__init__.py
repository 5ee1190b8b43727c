"""Lessons: a page, a level and pictures, in a folder or a zip. They are data, and nothing in them is run."""
