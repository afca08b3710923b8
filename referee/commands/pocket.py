"""`referee pocket`: the whole app as a static site, for a phone with no server."""

from pathlib import Path

import click

from referee.pocket.building import build


@click.command("pocket", short_help="Write the site that puts the whole app on a phone.")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write the pocket edition into DIR, for any HTTPS host to serve under any path.

    It needs Node.js 18 or newer with npm, and the first time an internet connection.
    """
    first, later = build(folder, lambda doing: click.echo(f"{doing}…", err=True))
    click.echo(f"Wrote the pocket edition to {folder}. Put it on any HTTPS host.")
    click.echo(
        f"A phone fetches {first / 1e6:.1f} MB before its first game, and {later / 1e6:.1f} MB afterwards."
    )
