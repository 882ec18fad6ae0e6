"""`suanhu serve`: everything that the app needs, made on the spot, and then granian."""

import multiprocessing
import os
import socket
import sys
from argparse import ArgumentParser
from importlib import import_module
from ipaddress import ip_address

import django
import ifaddr
import segno
from django.conf import settings
from django.core.management import call_command
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import FileLock
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from calculator.web.language import add_language_argument
from config import data, database, environment
from config.startup import data_opened, end_if_the_data_is_lost, is_data_lost

EVERY_INTERFACE = ("0.0.0.0", "::")
SHORTEST_KEY = 50  # as Django asks
CONNECTIONS = 8192  # for each worker. Granian's default stops at 1,024


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on this Wi-Fi")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--afresh", action="store_true", help="start empty if the database is gone")
    add_language_argument(parser)


def serve(host: str, port: int, lang: str, afresh: bool = False) -> None:
    _fork_where_it_is_safe()
    _prepare(host, port, lang, afresh)
    address = _claim(host, port)
    _allow_many_connections()
    _share_the_warm_up()
    server = Server(
        "config.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=environment.count("SUANHU_WORKERS", 2) or 1,
        respawn_failed_workers=True,
        backpressure=CONNECTIONS,
        log_level=LogLevels.error,
        workers_kill_timeout=3,  # a phone's idle connection must not hold up Ctrl+C
    )
    server.on_startup(lambda: announce(address, port))
    server.serve()


def _prepare(host: str, port: int, lang: str, afresh: bool) -> None:
    """In a process of its own, so that no worker inherits what migrating leaves in memory."""
    os.environ["SUANHU_STATIC_ROOT"] = str(data.folder() / "static")
    os.environ.pop("SUANHU_DEBUG", None)
    child = multiprocessing.Process(target=_bring_up_to_date, args=(host, port, lang, afresh))
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(1)  # it has said why
    django.setup()
    translation.activate(lang)


def _bring_up_to_date(host: str, port: int, lang: str, afresh: bool) -> None:
    with data_opened(lang), FileLock(data.folder() / "starting.lock"):
        from config import daily_backups  # which needs Django to have been set up

        _claim(host, port)  # first, as whatever has the port may be serving this very data
        if not afresh:
            end_if_the_data_is_lost()
        elif is_data_lost():
            daily_backups.keep_for_good()
        _warn_of_a_short_key()
        if kept := database.migrate():
            print(_("The data as it was before this upgrade is in %(file)s") % {"file": kept})
        daily_backups.back_up_if_due()
        # htmx's extensions are not used, and name modules that do not exist.
        call_command("collectstatic", "--noinput", "--ignore=ext", "--ignore=js", verbosity=0)


def _warn_of_a_short_key() -> None:
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        text = _("SUANHU_SECRET_KEY is too short to be safe. Give it %(least)s random characters.")
        print(text % {"least": SHORTEST_KEY}, file=sys.stderr, flush=True)


def _allow_many_connections() -> None:
    """A thousand phones are a thousand open files, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS if most == resource.RLIM_INFINITY else min(2 * CONNECTIONS, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def _fork_where_it_is_safe() -> None:
    """That is on Linux alone, where Python no longer chooses it."""
    if sys.platform == "linux" and multiprocessing.get_start_method(allow_none=True) is None:
        multiprocessing.set_start_method("fork")


def _share_the_warm_up() -> None:
    """A spawned worker does its own."""
    if multiprocessing.get_start_method() == "fork":
        import_module("config.worker").warm_up()  # which needs Django to have been set up


def _claim(host: str, port: int) -> str:
    """The address to listen on, if it is free. Granian would silently share a port in use."""
    try:
        if not 0 < port < 2**16:
            raise OSError(0, "1–65535")
        address = host if ":" in host else socket.gethostbyname(host)
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((address, port), family=family).close()
    except (OSError, UnicodeError) as error:
        text = _(
            "Cannot listen on %(host)s, port %(port)s (%(error)s). Try another --host or --port."
        )
        sys.exit(text % {"host": host, "port": port, "error": getattr(error, "strerror", error)})
    return address


def announce(host: str, port: int) -> None:
    if settings.PUBLIC_URL:
        text = _("Suanhu is running at %(url)s") % {"url": settings.PUBLIC_URL}
        print(text, f"({_url(host, port)})", flush=True)
        return
    everywhere = host in EVERY_INTERFACE
    print(
        _("Suanhu is running at %(url)s") % {"url": _url("127.0.0.1" if everywhere else host, port)}
    )
    own = [] if ip_address(host).is_loopback else [host]
    addresses = lan_addresses() if everywhere else own
    for address in addresses:
        print(_("Phones on the same Wi-Fi: %(url)s") % {"url": _url(address, port)})
    if addresses:
        segno.make_qr(_url(addresses[0], port)).terminal(compact=True)
    elif everywhere:
        print(_("This machine is on no network, so phones cannot reach it."))
    else:
        print(_("To let in phones on the same Wi-Fi, add --host 0.0.0.0"))
    print(_("Press Ctrl+C to stop."), flush=True)


def lan_addresses() -> list[str]:
    """Read from the interfaces. Wi-Fi's usual ranges come before those of containers and VPNs."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [
        ip
        for ip in found
        if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
