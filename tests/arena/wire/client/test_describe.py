import signal
import subprocess
import sys
import time

from tests.support.bots import ScriptedBot
from tests.support.marks import unix_only

ASKS = """
import sys
from arena.wire.client import describe
from arena.wire.client.channel import Route
from arena.wire.client.endpoint import parse_endpoint
from arena.wire.client.vetting import LOOPBACK, vet
describe.TIMEOUT = 1
print(describe.describe(Route(vet(parse_endpoint(sys.argv[1]), LOOPBACK))).name)
"""


@unix_only
def test_a_bot_is_not_taken_for_absent_because_we_were_frozen(serve):
    class FreezesItsFirstCaller(ScriptedBot):
        calls = 0

        def Describe(self, request, context):
            self.calls += 1
            if self.calls == 1:
                caller.send_signal(signal.SIGSTOP)
                time.sleep(1.5)
                caller.send_signal(signal.SIGCONT)
            return self.description

    endpoint = serve(FreezesItsFirstCaller(name="Heron")).endpoint
    caller = subprocess.Popen([sys.executable, "-c", ASKS, endpoint], stdout=subprocess.PIPE)
    assert caller.communicate()[0] == b"Heron\n"
