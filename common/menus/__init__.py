"""The menu and its pages, built from the HUD's widgets."""
