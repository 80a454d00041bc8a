"""The thin Twisted layer under the hub: sockets, TLS and the clock."""
