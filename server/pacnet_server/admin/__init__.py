"""For whoever runs the server: the operator's commands, and the log."""
