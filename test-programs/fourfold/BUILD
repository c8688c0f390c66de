Fourfold/Fourfold.68000       program  main.c rules.c board.c tiles.c panel.c menus.c settings.c sound.c joystick.c -O2
Fourfold/Fourfold.68020       program  main.c rules.c board.c tiles.c panel.c menus.c settings.c sound.c joystick.c -O2 -m68020
Fourfold/Fourfold.68000.info  data     icon.s
Fourfold/Fourfold.68020.info  data     icon.s
