"""The type of the field API's elements, and the back ends that may hold them."""

from limbsmith.contract import BackendClaims, Manifest
from limbsmith.verify.backends import row_of


def field_backends_of(manifest: Manifest) -> list[BackendClaims]:
    """Every scalar back end, then each vector one that runs on a CPU where none before it does."""
    found: list[BackendClaims] = []
    for backend in sorted(manifest.backends, key=lambda b: (row_of(b).lanes > 1, row_of(b).batch)):
        row = row_of(backend)
        rivals = (r for r in map(row_of, found) if r.architecture in (None, row.architecture))
        covered = any(set(rival.features) <= set(row.features) for rival in rivals)
        if row.lanes == 1 or not covered:
            found.append(backend)
    return found


def element_size(manifest: Manifest) -> int:
    return 8 * max(backend.words for backend in field_backends_of(manifest))


def element_type(manifest: Manifest) -> tuple[str, int] | None:
    """The C type's name and its size in bytes; None for a folder that is older than the API."""
    name = type_name(manifest)
    return None if name is None else (name, element_size(manifest))


def type_name(manifest: Manifest) -> str | None:
    """The name of the type, which starts that of each function."""
    prefix = manifest.prefix
    if manifest.format == 1:
        return None
    return prefix if manifest.folder_prefix != prefix else f"{prefix}_fe"
