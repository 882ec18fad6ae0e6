from functools import cache

from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also points each JavaScript module's imports at the hashed names."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each module in the longest chain of imports

    @cache  # noqa: B019
    def url(self, name: str, force: bool = False) -> str:
        """A page asks for dozens, and they do not change while the server runs."""
        return str(super().url(name, force))
