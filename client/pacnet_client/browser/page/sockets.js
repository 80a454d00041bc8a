// WebSockets to the page's own server, known by number.

import { call } from "./loop.js";

const sockets = new Map();

export function open_socket(number) {
  const url = new URL("ws", location);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => call("socket_opened", number);
  socket.onmessage = ({ data }) => call("socket_received", number, data);
  socket.onclose = () => {
    sockets.delete(number);
    call("socket_closed", number);
  };
  sockets.set(number, socket);
}

export function send(number, data) {
  const socket = sockets.get(number);
  if (socket?.readyState === WebSocket.OPEN) socket.send(data.toJs());
}

export function close_socket(number) {
  sockets.get(number)?.close();
}

// The computer then plays for the visitor until they are back.
addEventListener("crash", () => sockets.forEach((socket) => socket.close()));
