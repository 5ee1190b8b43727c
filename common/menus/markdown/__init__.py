"""Shows a page of Markdown, which common/lessons has read, in the menu."""
