"""What server and client share. Outside `disk`, nothing here has I/O or a clock."""

RELEASE = "0.2.0"
