"""What goes over the wire. docs/protocol.md describes it for other implementations."""
