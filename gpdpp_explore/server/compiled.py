"""Voilà compiles its templates anew for every page, which is most of the server's share of opening one."""

from typing import Any, NoReturn

from jinja2 import BaseLoader, Environment, MemcachedBytecodeCache, TemplateNotFound


class _Memory(dict[str, bytes]):
    def set(self, key: str, value: bytes, timeout: int | None = None) -> None:
        self[key] = value


_CACHE = MemcachedBytecodeCache(_Memory())  # type: ignore[arg-type]


class CachingLoader(BaseLoader):
    """It finds no template. A loader is merely the one part of nbconvert's Jinja environment that can be configured."""

    def load(self, environment: Environment, name: str, globals: Any = None) -> NoReturn:
        environment.bytecode_cache = _CACHE
        raise TemplateNotFound(name)
