"""For whoever runs the server: the operator's commands, the log, and a parent's pipe."""
