"""Makes plain Ursina code work in a mod's file, the same on Ursina 7 and 8. Start with patches.py."""
