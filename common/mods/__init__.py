"""Finding, checking, reloading and copying the code that a modder edits."""
