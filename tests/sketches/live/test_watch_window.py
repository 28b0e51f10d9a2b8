"""--watch in a real window."""

from tests.commands import assert_refused, python, wait_for
from tests.sketches.live.editing import replace_in
from tests.sketches.runtime.files import MODES, with_draw


def test_the_window_is_the_sketchs_size_and_outlives_a_break(open_program, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "import sketches\n"
        + with_draw(MODES["class"]).replace("Mine().run_sketch()", "sketches.run(Mine)")
    )
    program = open_program(file, "--watch", "--trace")
    window = program.window("Mine")

    def shows(size, colour):
        picture = window.screenshot()
        return (picture.size, picture.getpixel((3, picture.height - 3))) == (size, colour)

    wait_for(lambda: shows((200, 140), (255, 0, 0)), "the sketch")
    replace_in(file, "clicks[-1]", "clicks[9]")
    wait_for(lambda: "Reloaded Mine.plant." in program.output, "the reload")
    window.click(30, 40)
    wait_for(lambda: shows((200, 140), (140, 29, 24)), "the notice")
    replace_in(file, "clicks[9]", "clicks")
    wait_for(lambda: shows((200, 140), (255, 0, 0)), "the sketch again")
    window.click(50, 60)
    wait_for(lambda: "Mine.plant -> [(30, 40), (50, 60)]" in program.output, "both clicks")
    replace_in(file, "200, 140", "300, 200")
    wait_for(lambda: shows((300, 200), (255, 0, 0)), "the new size")
    window.close()
    assert program.process.wait(20) == 0


def test_with_no_file_it_is_refused():
    result = python("-c", "import sketches, py5; sketches.run(py5.Sketch, watch=True)")
    assert_refused(result, "--watch has no file")
