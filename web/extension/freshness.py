"""Keeps pages and notebook output from outliving the code that made them."""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.config import Config

import gplearn

PACKAGE = Path(gplearn.__file__).parent
WEB = Path(__file__).parent.parent


def source_files(folder: Path) -> list[Path]:
    """The files under a folder that a person wrote."""
    files = []
    for entry in sorted(folder.iterdir()):
        if entry.name not in ("__pycache__", "node_modules") and not entry.name.startswith("."):
            files += source_files(entry) if entry.is_dir() else [entry]
    return files


def digest(files: Iterable[Path]) -> str:
    """A short name that changes whenever one of the files does."""
    total = hashlib.sha256()
    for file in files:
        total.update(file.name.encode() + b"\0" + file.read_bytes())
    return total.hexdigest()[:12]


def connect(app: Sphinx) -> None:
    app.add_config_value("gp_source_digest", "", "env")
    app.connect("config-inited", _key_on_sources)
    # The PDF and the site share one record of what has been read, so the first to be built after
    # an edit would hide that edit from the other.
    rewrite_pages_on_change(app, "gp_builder", lambda _: app.builder.name)


def rewrite_pages_on_change(app: Sphinx, name: str, read: Callable[[Any], object]) -> None:
    """Writes every page again if `read(env)` differs from the last build's, kept under `name`."""

    def outdated(_: Sphinx, env: Any) -> set[str]:
        before, now = getattr(env, name, None), read(env)
        setattr(env, name, now)
        return set() if now == before else env.found_docs

    app.connect("env-updated", outdated)


def _key_on_sources(app: Sphinx, config: Config) -> None:
    caches = Path(app.outdir).parent / ".jupyter_cache"
    cache = caches / digest([*source_files(PACKAGE), WEB.parent / "requirements.lock"])
    for old in caches.glob("*/"):
        if old != cache:
            shutil.rmtree(old)
    config.nb_execution_cache_path = str(cache)
    get_cache(cache).db.dispose()  # made now, so that parallel readers do not race to make it
    config.gp_source_digest = (
        cache.name + digest(source_files(WEB)) + str(bool(shutil.which("node")))
    )
