"""Runs a ROM in Amiberry's libretro core, which has WinUAE's chips, for `tools/differential`.

The arguments are the core, the ROM, `ocs` or `ecs`, and a file for the picture, in vAmiga's layout.
"""

import ctypes
import os
import sys
from pathlib import Path

FRAMES = 30
WIDTH, HEIGHT, LEFT, TOP = 716, 285, 14, 2
SYSTEM_FOLDER, PIXEL_FORMAT, SAVE_FOLDER = 9, 10, 31
SETTINGS = """
chipset_compatible=- chipmem_size=1 bogomem_size=2 ntsc=false cpu_model=68000 cpu_speed=real
cpu_compatible=true cpu_24bit_addressing=true cycle_exact=true cpu_cycle_exact=true
cpu_memory_cycle_exact=true blitter_cycle_exact=true immediate_blits=false collision_level=full
gfx_resolution=hires gfx_linemode=none gfx_overscanmode=overscan gfx_autoresolution=0
gfx_center_horizontal=none gfx_center_vertical=none
"""


def main(core_path: str, rom: str, chipset: str, shot: Path) -> None:
    settings = shot.with_name("machine.uae")
    lines = [f"kickstart_rom_file={rom}", f"chipset={chipset}", *SETTINGS.split()]
    settings.write_text("\n".join(lines) + "\n")
    os.environ["HOME"] = str(shot.parent)
    folder = ctypes.c_char_p(os.fsencode(shot.parent))
    picture = bytearray()

    def answer(question: int, place: int) -> bool:
        if question in (SYSTEM_FOLDER, SAVE_FOLDER):
            ctypes.cast(place, ctypes.POINTER(ctypes.c_char_p))[0] = folder
        return question in (SYSTEM_FOLDER, PIXEL_FORMAT, SAVE_FOLDER)

    def show(pixels: int | None, width: int, height: int, pitch: int) -> None:
        if pixels and width >= LEFT + WIDTH and height >= TOP + HEIGHT:
            starts = (pixels + (TOP + row) * pitch + 4 * LEFT for row in range(HEIGHT))
            picture[:] = b"".join(ctypes.string_at(start, 4 * WIDTH) for start in starts)

    function, pointer = ctypes.CFUNCTYPE, ctypes.c_void_p
    number, size = ctypes.c_uint, ctypes.c_size_t
    nothing = function(size)(lambda: 0)
    callbacks = {
        "environment": function(ctypes.c_bool, number, pointer)(answer),
        "video_refresh": function(None, pointer, number, number, size)(show),
        "audio_sample_batch": function(size, pointer, size)(lambda _, frames: frames),
        "audio_sample": nothing,
        "input_poll": nothing,
        "input_state": nothing,
    }
    core = ctypes.CDLL(core_path)
    for name, callback in callbacks.items():
        core[f"retro_set_{name}"](callback)
    core.retro_init()
    core.retro_load_game((ctypes.c_char_p * 4)(os.fsencode(settings)))
    for _ in range(FRAMES):
        core.retro_run()

    levels = bytearray(len(picture) // 4 * 3)
    for component in range(3):
        levels[component::3] = picture[2 - component :: 4]
    shot.write_bytes(levels.translate(bytes(level & 0xF0 for level in range(256))))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3], Path(sys.argv[4]))
    # The core's threads would keep the process alive.
    os._exit(0)
