"""The rules, protocol and synchronisation that server and client share. No I/O, no clocks."""

RELEASE = "0.1.0"
