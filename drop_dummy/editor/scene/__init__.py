"""The scene that is being edited: its tables, its bodies in a sandbox, and the changes that edits make."""
