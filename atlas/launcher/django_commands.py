"""Runs a Django command with what it needs: the services, and for some an up-to-date schema."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import django
import psycopg
import redis
from django.core.management import call_command, execute_from_command_line, get_commands, load_command_class
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from atlas.collector import loading_for_good
from atlas.home import Home
from atlas.launcher import services
from atlas.launcher.errors import LaunchError
from atlas.launcher.locks import locked

NEED_NO_DATABASE = {"check", "collectstatic", "diffsettings", "findstatic", "reference", "spectacular", "startapp"}
CHANGE_THE_SCHEMA = {"migrate", "prepare"}
NEED_THE_SCHEMA = {"createsuperuser", "link", "token"}


def run_django_command(home: Home, args: list[str]) -> None:
    name = args[0]
    with loading_for_good():
        django.setup()
        if name in get_commands():
            load_command_class(get_commands()[name], name)
    with ExitStack() as stack:
        if name in get_commands().keys() - NEED_NO_DATABASE and not {"-h", "--help"} & set(args):
            stack.enter_context(_database(home))
            if name == "prepare" and not home.embeds_redis:
                _check_redis(home)
            if name in CHANGE_THE_SCHEMA:
                stack.enter_context(_schema_lock(home))
            if name in NEED_THE_SCHEMA:
                _migrate(home)
        execute_from_command_line(["atlas", *args])


@contextmanager
def _database(home: Home) -> Iterator[None]:
    with services.running(home):
        if not home.embeds_postgres:
            _check_database()
        try:
            yield
        finally:
            # The pool's threads would complain of a server that stops under them.
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]


def _check_database() -> None:
    """Django's pool would wait out its timeout and then hide the cause."""
    try:
        psycopg.connect(**{"connect_timeout": 10, **connection.get_connection_params()}).close()
    except psycopg.OperationalError as error:
        raise LaunchError(
            f"Cannot reach the database that DATABASE_URL names: {error}\n"
            "Correct DATABASE_URL, or unset it to use the embedded PostgreSQL."
        ) from error


def _check_redis(home: Home) -> None:
    """The roles wait for Redis without end, so a wrong address is best caught before they start."""
    try:
        with redis.Redis.from_url(home.redis_url, socket_connect_timeout=10, socket_timeout=10) as client:
            client.ping()
    except redis.RedisError as error:
        raise LaunchError(
            f"Cannot reach the Redis that REDIS_URL names: {error}\n"
            "Correct REDIS_URL, or unset it to use the embedded Redis."
        ) from error


def _schema_lock(home: Home) -> AbstractContextManager[None]:
    return locked(home.folder("run") / "schema.lock")


def _migrate(home: Home) -> None:
    with _schema_lock(home):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Bringing the database up to date…", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
