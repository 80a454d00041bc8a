"""The screens that both the main menu and a room open: settings, help and the choice of rules."""
