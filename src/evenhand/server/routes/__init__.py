"""One router a file. Each is listed in `server.app`."""
