"""Everything heard. All sound is synthesised from code."""
