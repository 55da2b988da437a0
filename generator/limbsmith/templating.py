"""Renders the Jinja2 frames in `templates/`."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from limbsmith.data import data_path


def render(template: str, /, **variables: object) -> str:
    return _environment().get_template(template).render(variables)


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(data_path("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
