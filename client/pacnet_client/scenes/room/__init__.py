"""The screens of a visit to a server: connecting, the lobby, the game and its menus."""
