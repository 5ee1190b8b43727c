"""One file for each thing on a course. A new Obstacle here is a new kind of table in course files."""
