"""Made-up people, under the headings that each system exports."""

import io
import zipfile
from pathlib import Path

FOLDER = Path(__file__).with_name("exported")


def exported(system):
    return (FOLDER / f"{system}.csv").read_bytes()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
