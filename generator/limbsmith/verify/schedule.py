"""Runs the checks of a folder side by side, but for those whose reports are in the cache."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from limbsmith import toolchain
from limbsmith.cache import Cache, contents
from limbsmith.content import digest
from limbsmith.contract import Manifest
from limbsmith.contract.manifest import FILE_NAME
from limbsmith.progress import Progress, Step
from limbsmith.toolchain.cached import fingerprint
from limbsmith.verify.evidence import Evidence
from limbsmith.verify.objects import Objects


@dataclass(frozen=True)
class Job:
    """`title` tells the user what is done. With `inputs`, it determines the job's evidence."""

    title: str
    run: Callable[[], Evidence]
    inputs: bytes | None = None


def inputs_of(folder: Path, manifest: Manifest, objects: Objects, options: object) -> bytes | None:
    """A digest of all that any check of these objects may read, if there is a cache."""
    if objects.cache.folder is None:
        return None
    platform, files = objects.platform, [folder / name for name in (FILE_NAME, *manifest.files)]
    built = [{name: contents([path]) for name, path in table.items()} for table in objects.tables]
    tools = fingerprint(platform.prover), fingerprint(platform.runner)
    return digest((contents(files), built, platform, tools, options))


def reports(jobs: list[Job], cache: Cache, tell: Progress) -> Iterator[Evidence]:
    """In the jobs' order. Evidence that falls short in any way is not kept."""
    known: list[Evidence | None] = [
        cache.get((job.title, job.inputs)) if job.inputs else None for job in jobs
    ]
    pairs = list(zip(jobs, known, strict=True))
    fresh = toolchain.in_parallel([job.run for job, evidence in pairs if evidence is None])
    for number, (job, evidence) in enumerate(pairs, 1):
        if evidence is None:
            evidence = next(fresh)
            if job.inputs and evidence.proved:
                cache.put((job.title, job.inputs), evidence)
        outcome = "done" if evidence.proved else "not all proved" if evidence.ok else "FAILED"
        tell(Step.of(f"[{number}/{len(jobs)}] {job.title}: {outcome}", number, len(jobs)))
        yield evidence
    next(fresh, None)  # which ends the workers
