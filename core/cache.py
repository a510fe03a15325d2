"""The cache: results on disk under a hash of their inputs, and the latest of them in memory.

An entry is a pickle (protocol 5) whose arrays lie after it, so loading one memory-maps them and all
processes share one copy. Only Quillprint writes here: no upload is ever unpickled.
"""

import functools
import hashlib
import pickle
import shutil
import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import xxhash

from quillprint.core.atomic import atomic_write
from quillprint.core.home import cache_folder
from quillprint.core.memory import mapped, release_memory

MAX_BYTES = 8 * 2**30
MAX_IN_MEMORY = 6
"""Of each kind."""
_SLOW = 2  # seconds: a job that takes longer has usually been through much memory
_ALIGNMENT = 64
_BLOCK = 2**16  # bytes, few enough to stay in the processor's cache
_MISSING: Any = object()


class LruCache:
    """A thread-safe, least-recently-used store in which one kind of value cannot evict another."""

    def __init__(self) -> None:
        self._kinds: dict[Hashable, OrderedDict[Hashable, Any]] = defaultdict(OrderedDict)
        self._lock = threading.Lock()

    def get(self, kind: Hashable, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            values = self._kinds[kind]
            if key in values:
                values.move_to_end(key)
            return values.get(key, default)

    def put(self, kind: Hashable, key: Hashable, value: object, size: int) -> None:
        """Store a value, and keep at most `size` of its kind."""
        with self._lock:
            values = self._kinds[kind]
            values[key] = value
            while len(values) > size:
                values.popitem(last=False)

    def clear(self) -> None:
        with self._lock:
            self._kinds.clear()


in_memory = LruCache()
"""Every result that this process keeps: those of `cached`, and the dashboard's shared jobs."""


def digest(*parts: object) -> str:
    """A short fingerprint of bytes, or of anything with a repr that tells it apart."""
    hasher = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        hasher.update(len(data).to_bytes(8))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def cached[T](kind: str, inputs: object, build: Callable[[], T]) -> T:
    """Return `build()`, running it once for these `inputs` however many processes ask.

    The key also covers the source of the core, so changed code never meets an old result. What
    comes back is shared, and its arrays are read-only.
    """
    path = entry_path(kind, inputs)
    value = in_memory.get(kind, path, _MISSING)
    if value is _MISSING:
        value = _load(path)
        if value is _MISSING:
            value = _build_once(path, build)
        in_memory.put(kind, path, value, MAX_IN_MEMORY)
    return value


def clear() -> None:
    """Delete every cached result, from the disk and from this process's memory.

    Any result may quote a work, so this is how a removed work's text leaves the disk. A result that
    is being built meanwhile is returned to its caller but not stored.
    """
    in_memory.clear()
    shutil.rmtree(cache_folder() / "results", ignore_errors=True)


def entry_path(kind: str, inputs: object) -> Path:
    """Where the result is, or would be."""
    return cache_folder() / "results" / f"{kind}-{digest(inputs, _code_version())}"


@functools.cache
def _code_version() -> str:
    """A fingerprint of the core's source and weights, and of the libraries that get pickled."""
    sources = sorted(p for p in Path(__file__).parent.rglob("*.*") if p.suffix in (".py", ".json"))
    libraries = map(find_spec, ("numpy", "pandas", "scipy", "sklearn", "xgboost"))
    installed = [Path(lib.origin).stat().st_mtime for lib in libraries if lib and lib.origin]
    return digest(installed, *(source.read_bytes() for source in sources))


def _build_once[T](path: Path, build: Callable[[], T]) -> T:
    from filelock import FileLock  # slow to import, and a warm start needs no lock

    lock = FileLock(path.with_suffix(".lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError:  # a cache that cannot be written costs time, never the result
        return build()
    try:
        stored = _load(path)
        if stored is not _MISSING:
            return stored
        began = time.perf_counter()
        value = build()
        with suppress(OSError):
            path.with_suffix(".lock").stat()  # gone if the cache was cleared meanwhile
            _evict(path.parent, _save(path, value))
        if (stored := _load(path)) is not _MISSING:
            value = stored  # the shared copy, just as a later caller will get it
        if time.perf_counter() - began > _SLOW:
            release_memory()
        return value
    finally:
        with suppress(OSError):
            path.with_suffix(".lock").unlink()
        lock.release()


def _save(path: Path, value: object) -> int:
    """Write an entry and return its size.

    The layout: the pickle, each array, their offsets, where those start, and a checksum.
    """
    arrays: list[pickle.PickleBuffer] = []
    head = pickle.dumps(value, protocol=5, buffer_callback=arrays.append)
    offsets, checksum = [], xxhash.xxh3_64()
    with atomic_write(path, durable=False) as file:  # the checksum shows any damage

        def write(data: bytes | memoryview) -> None:
            file.write(data)
            checksum.update(data)

        for block in (memoryview(head), *(array.raw() for array in arrays)):
            write(bytes(-file.tell() % _ALIGNMENT))
            offsets.append((file.tell(), file.tell() + block.nbytes))
            write(block)
        write(pickle.dumps(offsets) + file.tell().to_bytes(8))
        file.write(checksum.digest())
        return file.tell()


def _is_intact(path: Path) -> bool:
    """Whether an entry matches its checksum. Read in blocks, so as to take no memory."""
    checksum, left = xxhash.xxh3_64(), path.stat().st_size - 8
    with path.open("rb", buffering=0) as file:
        while left > 0 and (block := file.read(min(left, _BLOCK))):
            checksum.update(block)
            left -= len(block)
        return file.read() == checksum.digest()


def _load(path: Path) -> Any:
    try:
        if not _is_intact(path):
            return _MISSING
        data = mapped(path)[:-8]
        offsets = pickle.loads(data[int.from_bytes(data[-8:]) : -8])
        head, *arrays = (data[start:stop] for start, stop in offsets)
        value = pickle.loads(head, buffers=arrays)
    except Exception:  # absent or damaged: either way it is built again
        return _MISSING
    with suppress(OSError):
        path.touch()
    return value


_written_since_eviction = MAX_BYTES


def _evict(folder: Path, written: int) -> None:
    """Delete the entries used longest ago until the cache fits its bound."""
    global _written_since_eviction
    _written_since_eviction += written
    if _written_since_eviction < MAX_BYTES / 100:  # listing after every small entry is quadratic
        return
    _written_since_eviction = 0
    entries = [(entry, entry.stat()) for entry in folder.iterdir() if entry.suffix != ".lock"]
    total = 0
    for entry, status in sorted(entries, key=lambda pair: -pair[1].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            entry.unlink(missing_ok=True)
