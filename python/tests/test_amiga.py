import io
import wave

import pytest

import lorraine


def test_a_command_gets_input_and_its_files_and_output_are_read(amiga, programs):
    probe = amiga(programs / "hostdrive/Probe", "--", "save", "File", "type", "*")
    probe.give_input('a "quoted" \xe9\n')
    with pytest.raises(lorraine.LorraineError, match="waits for its standard input"):
        probe.run_for(5)
    assert probe.take_output() == 'a "quoted" \xe9\n'
    probe.give_input(end=True)
    assert probe.play("wait exit").exit_code == 0
    assert (probe.read_file("File"), probe.read_file("Other")) == (b"saved\n", None)


def test_a_state_brings_a_moment_back(amiga, programs):
    game = amiga(programs / "fourfold/Fourfold")
    game.wait_for_text("Your move")
    state, picture = game.save_state(), game.screenshot()
    game.set_key("4", True)
    game.run_frames(100)
    assert game.screenshot() != picture and game.symbols()["moves"] > 0
    with wave.open(io.BytesIO(game.take_audio())) as sound:
        assert any(sound.readframes(sound.getnframes()))
    game.load_state(state)
    assert game.screenshot() == picture
    assert "input to its window" in game.tasks()


def test_typed_text_stays_text(amiga, programs):
    game = amiga(programs / "fourfold/Fourfold")
    game.click_gadget("string")
    game.play("key ramiga+x")
    game.type('"\\# x\n')
    gadgets = game.screens()[0].windows[0].gadgets
    assert [it.text for it in gadgets if it.kind == "string"] == ['"\\# x']


def test_a_bad_file_names_its_cause(tmp_path):
    with pytest.raises(lorraine.LorraineError, match="cannot read it") as caught:
        lorraine.Amiga(tmp_path / "missing.adf")
    assert caught.value.kind == "bad_file"


def test_a_failed_test_leaves_its_pictures(pytester, programs):
    pytester.makepyfile(f"""
        def test_it(amiga):
            amiga({str(programs / "fourfold/Fourfold")!r}).play('wait text "Nothing" timeout 3s')
    """)
    result = pytester.runpytest_subprocess()
    result.stdout.fnmatch_lines(["*- Amiga -*", "*| *Your move*", "see *actual.png"])
    [folder] = (pytester.path / "amitest-results").iterdir()
    assert (folder / "screen.png").read_bytes().startswith(b"\x89PNG")
    with lorraine.Amiga(folder / "failure.state") as resumed:
        assert "Your move" in resumed.text()
