board.bin  board  entry.s mount.c manners.c handler.c launcher.c
Start      bare   start.c
