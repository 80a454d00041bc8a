"""What screens are made of: the scene stack, dialogs and widgets."""
