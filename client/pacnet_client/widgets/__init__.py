"""The parts that screens are made of. They keep little state and are laid out as they are drawn."""
