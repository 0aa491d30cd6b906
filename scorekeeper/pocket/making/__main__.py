"""Writes the pocket edition's site."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from .downloads import BuildError
from .site import CHECKOUT, make_site

parser = ArgumentParser("python -m scorekeeper.pocket.making", description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, default=CHECKOUT / "dist/pocket")
folder = parser.parse_args().folder
try:
    version = make_site(folder)
except BuildError as error:
    sys.exit(str(error))
print(f"Version {version} of the pocket edition is in {folder}. Put that folder on any https host.")
