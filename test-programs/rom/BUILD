Check  program  check.c main.c exec.c dos.c files.c drawing.c layers.c display.c intuition.c devices.c
Bench  program  bench.c
