"""A bad network between one client and a server, for TCP and UDP, all on loopback."""

import socket

from twisted.internet import reactor
from twisted.internet.error import CannotListenError
from twisted.internet.protocol import ClientFactory, DatagramProtocol, Factory, Protocol

from pacnet_client.online.address import Address

HOST = "127.0.0.1"


class Datagrams(DatagramProtocol):
    """A UDP socket. Without a `handler`, it keeps what it receives."""

    def __init__(self, handler=None, port=0):
        self.received = []
        self._handler = handler
        self.port = reactor.listenUDP(port, self, HOST)

    def datagramReceived(self, datagram, address):
        if self._handler is None:
            self.received.append(datagram)
        else:
            self._handler(datagram, address)

    def send(self, datagram, address):
        self.transport.write(datagram, address)


class _Half(Protocol):
    """One side of a proxied TCP connection."""

    def __init__(self, proxy, other=None):
        self.proxy, self.other = proxy, other
        self.silenced = False

    def connectionMade(self):
        self.proxy.halves.append(self)
        self.transport.setTcpNoDelay(True)
        if self.other is None:
            self.transport.pauseProducing()
            factory = ClientFactory.forProtocol(lambda: _Half(self.proxy, self))
            factory.clientConnectionFailed = lambda *_: self.transport.abortConnection()
            reactor.connectTCP(*self.proxy.server, factory)
        else:
            self.other.other = self
            self.other.transport.resumeProducing()

    def dataReceived(self, data):
        if not self.silenced:
            self.proxy.overheard += data
            self.other.transport.write(data)

    def connectionLost(self, reason):
        self.proxy.halves.remove(self)
        if self.other is not None and not self.silenced:
            self.other.transport.loseConnection()


class _Door(Factory):
    def __init__(self, proxy):
        self.proxy = proxy

    def buildProtocol(self, address):
        return _Half(self.proxy) if self.proxy.passes_tcp else None


class Proxy:
    def __init__(self, server):
        self.server = server
        self.passes_tcp = self.passes_udp = True
        self.halves = []
        self.overheard = bytearray()
        self.datagrams_up = []
        self._client = None
        self._ports = []
        while not self._ports:
            tcp = reactor.listenTCP(0, _Door(self), interface=HOST)
            self.address = Address(HOST, tcp.getHost().port)
            try:
                self._replier = Datagrams(self._from_client, self.address.port)
                self._ports = [tcp, self._replier.port]
            except CannotListenError:
                tcp.stopListening()
        self._upstream = None
        self.change_udp_address()

    def _from_client(self, datagram, address):
        self._client = address
        self.overheard += datagram
        if self.passes_udp:
            self.datagrams_up.append(datagram)
            self._upstream.send(datagram, self.server)

    def _from_server(self, datagram, address):
        if self.passes_udp:
            self._replier.send(datagram, self._client)

    def change_udp_address(self):
        """As a router does when it forgets a mapping."""
        if self._upstream is not None:
            self._upstream.port.stopListening()
        self._upstream = Datagrams(self._from_server)

    def reply_from_elsewhere(self):
        self._replier = Datagrams()
        self._ports.append(self._replier.port)

    def cut(self):
        """Both ends are told, and nothing passes until `mend`."""
        self.passes_tcp = self.passes_udp = False
        for half in self.halves:
            half.transport.abortConnection()

    def go_dead(self):
        """Neither end is told, and the connections so far never speak again."""
        self.passes_tcp = self.passes_udp = False
        for half in self.halves:
            half.silenced = True

    def mend(self):
        self.passes_tcp = self.passes_udp = True
        self.change_udp_address()

    def stop_reading_from_server(self):
        upstream = self.halves[-1].transport
        upstream.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        upstream.pauseProducing()

    def close(self):
        self.cut()
        for port in [*self._ports, self._upstream.port]:
            port.stopListening()
