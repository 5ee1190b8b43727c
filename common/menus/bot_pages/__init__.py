"""The bots' pages in the menu: the list to choose from, and the table of results."""
