"""Everything drawn. All art comes from code, at the size at which it is shown."""
