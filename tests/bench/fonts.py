"""What names in other scripts cost the frames that first show them.

    python -m tests.bench.fonts

A name is drawn at 60 Hz while this computer's fonts are looked for. Then each script is drawn for
the first time. Times are the CPU time of this whole process, with its threads.
"""

import time

import pygame

from pacnet_client.desktop.system_fonts import SystemFonts
from pacnet_client.render import labels

NAMES = ("小明", "さくら", "민수", "Nguyễn", "น้ำผึ้ง", "हिन्दी", "שי", "محمد", "😀👍")
SIZE_PX = 30


def frame_ms(surface, name):
    began_s = time.process_time()
    labels.draw_label(surface, name, (0, 0), SIZE_PX)
    time.sleep(1 / 60)
    return (time.process_time() - began_s) * 1000


def main():
    surface, fonts = pygame.Surface((400, 60)), SystemFonts()
    labels.use_fonts(fonts)
    frame_ms(surface, "Ann")
    began_s, waiting = time.perf_counter(), []
    while not fonts.revision:
        waiting.append(frame_ms(surface, NAMES[0]))
    print(f"found in {time.perf_counter() - began_s:.1f} s; worst frame {max(waiting):.1f} ms")
    for name in NAMES:
        first_ms, later_ms = frame_ms(surface, name), frame_ms(surface, name)
        print(f"{first_ms:4.1f} ms at first, then {later_ms:.1f} ms: {name}")


if __name__ == "__main__":
    main()
