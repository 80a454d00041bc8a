"""The screens outside a game: the title, the menus and the settings."""
