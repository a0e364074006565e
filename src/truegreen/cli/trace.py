import click


@click.command()
def trace():
    pass
