"""The real app in a process of its own on an X server, worked by a real pointer.

Run as a program, it is the `fracas` command with a spyglass: it answers each line of standard input with the value of
that expression, so that a test can learn where things are.
"""

import json
import subprocess
import sys
import time

PATIENCE = 30


class RealApp:
    def __init__(self, xserver, *arguments, python=sys.executable, env=None, cwd=None):
        self.x = xserver
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.child = xserver.spawn(python, "-P", __file__, *arguments, env=env or xserver.env, cwd=cwd, **pipes)
        self.wait_for("window.isActiveWindow() and window.ready")

    def ask(self, expression):
        print(expression, file=self.child.stdin, flush=True)
        reply = self.child.stdout.readline()
        assert reply, self.child.stderr.read()
        return json.loads(reply)

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
            time.sleep(0.03)
        return value

    def click(self, place):
        """`place` is `row(NAME)`, `button(TEXT)` or `middle(WIDGET)`."""
        self.x.click(self.wait_for(place))

    def drag(self, start, end):
        self.x.drag(self.wait_for(start), self.wait_for(end))

    def quit(self):
        self.x.key("ctrl+q")
        _, errors = self.child.communicate(timeout=PATIENCE)
        assert (self.child.returncode, errors) == (0, "")


def _serve():
    from PySide6.QtCore import QSocketNotifier
    from PySide6.QtWidgets import QAbstractButton

    import tracker
    import ui.cli
    import ui.window.app

    def on_screen(widget, point):
        return widget.mapToGlobal(point).toTuple()

    def with_spyglass(app, file, open_window=ui.window.app.open_window):
        window = open_window(app, file)

        def middle(widget):
            return on_screen(widget, widget.rect().center())

        def button(text):
            shown = (each for each in window.findChildren(QAbstractButton) if each.isVisible())
            return next((middle(each) for each in shown if each.accessibleName().startswith(text)), None)

        def row(name):
            view = window.workspace.roster
            node = next(node for node in view.roster.nodes() if view.roster.row(node).name == name)
            return on_screen(view.viewport(), view.visualRect(view.roster.index_of(node.key)).center())

        def state():
            return tracker.state_of(window.context.session.fight)

        def field(name, key):
            return next(each[key] for each in state()["combatants"] if each["name"] == name)

        names = {"window": window, "tracker": tracker} | {
            each.__name__: each for each in (middle, button, row, state, field)
        }

        def answer():
            if line := sys.stdin.readline():
                try:
                    print(json.dumps(eval(line, names)), flush=True)
                except Exception as error:
                    print(f"{line.strip()} raised {error!r}", flush=True)
            else:
                listener.setEnabled(False)

        listener = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, window)
        listener.activated.connect(answer)
        return window

    ui.window.app.open_window = with_spyglass
    return ui.cli.main()


if __name__ == "__main__":
    sys.exit(_serve())
