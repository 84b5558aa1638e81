"""A runner does not start on an engine that ignores a limit, or with an image that is unfit."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.errors import InputError
from arena.sandbox.container import Container
from arena.sandbox.images import find_images
from arena.sandbox.proof import prove_restrictions
from arena.sandbox.restrictions import Restrictions
from arena.sandbox.runtime import inspect_runtime
from tests.support.folders import write_folder

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("ignored", "complaint"),
    [
        (["Memory", "MemorySwap"], "limit memory and swap: run the engine as root"),
        (["PidsLimit"], "limit processes"),
        (["CpusetCpus"], "keep a container on one core"),
        (["ReadonlyRootfs"], "make a container's root read-only"),
        (["CapDrop"], "take a container's capabilities away"),
        (["SecurityOpt"], "deny a container new privileges"),
        (["ShmSize"], "limit the size of /tmp"),
    ],
)
def test_a_restriction_that_is_ignored_is_noticed(
    engine, containers, monkeypatch, ignored, complaint
):
    if ignored == ["CpusetCpus"] and engine.info()["NCPU"] == 1:
        pytest.skip("the engine has only one core")
    whole = Restrictions._host_config
    monkeypatch.setattr(
        Restrictions,
        "_host_config",
        lambda self: {key: value for key, value in whole(self).items() if key not in ignored},
    )
    image = find_images(engine, ["python"], None)["python"]
    with pytest.raises(InputError, match=f"the container engine does not {complaint}"):
        prove_restrictions(containers, image, 0, gvisor=False)


def test_a_sound_engine_passes_though_its_standard_error_overtakes_its_output(
    engine, containers, monkeypatch
):
    start, delivered = Container.start, []

    def start_with_late_output(container, output, on_stdout):
        # Only for the first container, which is read while it runs.
        monkeypatch.undo()
        late.submit(time.sleep, 1)
        start(container, output, lambda data: delivered.append(late.submit(on_stdout, data)))

    monkeypatch.setattr(Container, "start", start_with_late_output)
    with ThreadPoolExecutor(1) as late:
        prove_restrictions(
            containers, find_images(engine, ["python"], None)["python"], 0, gvisor=False
        )
    assert delivered


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("VOLUME /data", "has a volume at /data"),
        ("RUN rm /bin/tar", "needs bash, coreutils and tar"),
        ("RUN rm /bin/bash", "needs bash, coreutils and tar"),
        ("RUN false", "the runtime odd did not build"),
    ],
)
def test_an_image_that_is_unfit_is_refused_with_the_cure(
    engine, containers, tmp_path, step, complaint
):
    write_folder(tmp_path, {"odd/Dockerfile": f"FROM debian:bookworm-slim\n{step}\n"})
    with pytest.raises(InputError, match=complaint):
        inspect_runtime(containers, "odd", find_images(engine, ["odd"], tmp_path)["odd"], 0)
