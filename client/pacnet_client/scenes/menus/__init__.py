"""The screens before a game: the title, the main menu, and playing, hosting or joining."""
