"""Widgets for choosing by sight: icons, pictures, cards, and a scrolling list to hold them."""
