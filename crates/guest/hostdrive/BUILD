board.bin  board  entry.S mount.c aros_patches.c handler.c launcher.c
Start      bare   start.c
