"""Made-up people, under the headings that each system exports."""

from pathlib import Path

FOLDER = Path(__file__).with_name("exported")


def exported(system):
    return (FOLDER / f"{system}.csv").read_bytes()
