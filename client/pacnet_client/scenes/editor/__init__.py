"""The maze editor. `draft`, `tools`, `verdict` and `document` are its model, and draw nothing."""
