"""The screens of a stay on a server: connecting, the lobby, the game and its menus."""
