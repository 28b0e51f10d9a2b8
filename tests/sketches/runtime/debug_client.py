"""Talk to debugpy as VS Code does, over the Debug Adapter Protocol."""

import json
import queue
import subprocess
import sys
import threading

from tests.commands import environment


class DebugClient:
    def __init__(self, display):
        self._adapter = subprocess.Popen(
            [sys.executable, "-m", "debugpy.adapter"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment(DISPLAY=display),
        )
        self._incoming, self._early, self._number = queue.Queue(), [], 0
        threading.Thread(target=self._read, daemon=True).start()

    def launch(self, settings, file, lines):
        """Start a program with a launch.json's settings, and with breakpoints in one file."""
        self.ask("initialize", adapterID="debugpy", pathFormat="path", linesStartAt1=True)
        self._send("launch", {"console": "internalConsole", "subProcess": False} | settings)
        self.event("initialized")
        breakpoints = [{"line": line} for line in lines]
        self.ask("setBreakpoints", source={"path": str(file)}, breakpoints=breakpoints)
        self.ask("configurationDone")

    def stop(self):
        """Wait until the program stops, and return its innermost frame."""
        self.thread = self.event("stopped")["threadId"]
        return self.ask("stackTrace", threadId=self.thread)["stackFrames"][0]

    def go(self, how="continue"):
        self.ask(how, threadId=self.thread)

    def value(self, frame, expression):
        return self.ask("evaluate", expression=expression, frameId=frame["id"])["result"]

    def ask(self, command, **arguments):
        number = self._send(command, arguments)
        answer = self._next(lambda message: message.get("request_seq") == number)
        assert answer["success"], answer
        return answer.get("body")

    def event(self, name):
        return self._next(lambda message: message.get("event") == name).get("body")

    def close(self):
        self._send("disconnect", {"terminateDebuggee": True})
        self._adapter.stdin.close()
        self._adapter.wait(30)

    def _send(self, command, arguments):
        self._number += 1
        message = {"seq": self._number, "type": "request", "command": command}
        content = json.dumps(message | {"arguments": arguments}).encode()
        self._adapter.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self._adapter.stdin.flush()
        return self._number

    def _next(self, is_wanted):
        while not (found := next(filter(is_wanted, self._early), None)):
            try:
                self._early.append(self._incoming.get(timeout=40))
            except queue.Empty:
                raise AssertionError(f"Gave up waiting, after {self._early[-9:]}") from None
        self._early.remove(found)
        return found

    def _read(self):
        with self._adapter.stdout as stream:
            while header := stream.readline():
                stream.readline()
                self._incoming.put(json.loads(stream.read(int(header.split()[1]))))
