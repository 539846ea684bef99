"""The web role: uvicorn on a socket that is already listening."""

import errno
import socket

from atlas.launcher.errors import LaunchError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LaunchError(
                f"Port {port} on {host} is already in use. "
                "Stop the program that uses it, or choose another port with --port."
            ) from error
        raise LaunchError(f"Cannot listen on {host}:{port}: {error}. Check --host and --port.") from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(listener: socket.socket) -> None:
    import uvicorn

    # Addresses hold sign-in and file tokens: there is no access log, and no line for each websocket.
    config = uvicorn.Config(
        "atlas.asgi:application",
        loop="uvloop",
        http="httptools",
        lifespan="off",
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=75,  # Longer than clients and proxies keep a connection, or one may close as they send.
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])
