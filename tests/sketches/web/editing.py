"""A page with an editor, used as a student uses it: from file://, with the network off."""

from tests.sketches.web.twins import export

MINUTE = 60_000


def edit_page(what, out, **options):
    return export(what, out, "--edit", **options)


class Student:
    def __init__(self, browser, file, size=(1366, 650), context=None, script="", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = context or browser.new_context(viewport=viewport, offline=True, **options)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.set_default_timeout(MINUTE)
        self.page.add_init_script(script or "0")
        self.open(file)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.context.close()
        assert not self.errors

    def open(self, file):
        self.page.goto(file.as_uri())
        self.page.wait_for_selector("body.ready")

    def wait_for_python(self):
        assert not self.page.evaluate("runnerIsReady")
        assert not self.page.evaluate("helperIsReady")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def show(self, name):
        self.page.get_by_role("tab", name=name).first.click()

    @property
    def code(self):
        return self.page.evaluate("editor.getValue()")

    def text(self, name):
        return self.page.text_content(f"#{name}")

    def write(self, source):
        """Replace the open file's text, as a paste would."""
        self.page.evaluate("text => void editor.setValue(text, -1)", source)

    def have(self, files):
        """Make the work these files, with no clicks."""
        self.page.evaluate(
            "files => replaceWork(files.map(([p, text]) => [p, new TextEncoder().encode(text)]))",
            [list(pair) for pair in files.items()],
        )

    def run(self, frames=3):
        """Press Run, and return the output after some frames or at the program's end."""
        self.page.evaluate("async () => { await stopTheSketch(); sketch.turns = 0; await run() }")
        self.page.wait_for_function(f"() => sketch.turns > {frames} || !isWanted", polling=20)
        return self.text("output")

    def check(self, step=0):
        """Return the checks as the text that `check` would print, or else the output."""
        self.page.evaluate(f"delete byId('checks').dataset.text; check({step})")
        return self.page.evaluate("byId('checks').dataset.text") or self.text("output")

    def download(self, button, to, then=None):
        with self.page.expect_download() as downloading:
            self.press(button)
            if then:
                self.press(then)
        downloading.value.save_as(to)
        return to

    def pick(self, button, *files):
        with self.page.expect_file_chooser() as choosing:
            self.press(button)
        choosing.value.set_files(files)
