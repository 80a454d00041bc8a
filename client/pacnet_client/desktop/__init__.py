"""What a desktop gives the screens: a window, Twisted, files and a child server."""
