"""The web page and the WebSocket, on the game's own port."""
