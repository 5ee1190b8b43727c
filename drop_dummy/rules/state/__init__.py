"""The sandbox at another time: snapshots, autosaves, and keeping its place over a reload."""
