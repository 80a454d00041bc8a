"""The screens. The app keeps them in a stack, and only the top one hears the player."""
