board.bin  board  entry.s mount.c handler.c launcher.c
Start      bare   start.c
