"""The pygame client and the `pacnet` command."""
