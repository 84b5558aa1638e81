"""A worker with no broker: a process for each match slot, and one for refits.

Where a slot cannot be forked it loads this module afresh, so Django is imported only on demand.
"""

import gc
import logging
import multiprocessing
import signal
import sys
from multiprocessing.process import BaseProcess

from workers.environment import set_up_django
from workers.stopping import StopOrder

logger = logging.getLogger(__name__)

# Forked slots share most of their memory. On other systems forking is unsafe, or impossible.
if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("fork")
else:
    _CONTEXT = multiprocessing.get_context("spawn")


def run_slots(count: int, slug: str | None) -> None:
    """Until SIGTERM or Ctrl-C. A slot that dies is replaced."""
    # Loaded before the slots are forked, so that they share it.
    from workers.services import PAUSE

    def start(number: int) -> BaseProcess:
        slot = _CONTEXT.Process(target=_run_slot, args=[slug, order_to_stop, number == count])
        slot.start()
        return slot

    order_to_stop = StopOrder()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: order_to_stop.give())
    # The collector would write to every object, and so give each slot its own copy of them all.
    gc.freeze()
    slots = [start(number) for number in range(count + 1)]
    while not order_to_stop.is_given(within=PAUSE):
        for number, slot in enumerate(slots):
            if not slot.is_alive() and not order_to_stop.is_given():
                logger.warning("a slot ended with code %s; restarting it", slot.exitcode)
                slots[number] = start(number)
    for slot in slots:
        slot.join()


def _run_slot(slug: str | None, order_to_stop: StopOrder, is_for_refits: bool) -> None:
    set_up_django()

    from workers.services import run_embedded_refitter, run_embedded_slot

    parent = multiprocessing.parent_process()
    assert parent is not None
    order_to_stop.obey(parent.sentinel)
    (run_embedded_refitter if is_for_refits else run_embedded_slot)(slug)
