# The system kit. ../src/kit.rs lists what Lorraine takes from System/.

System/Libs/mathtrans.library          library  maths/mathtrans.c common/host.c
System/Libs/mathieeesingtrans.library  library  maths/mathieeesingtrans.c common/host.c
System/Libs/mathieeedoubtrans.library  library  maths/mathieeedoubtrans.c common/host.c
System/Libs/mathieeedoubbas.library    library  maths/mathieeedoubbas.c common/host.c
System/Libs/diskfont.library           library  diskfont/*.c common/*.c
System/Libs/asl.library                library  libs/asl.c requesters/*.c common/*.c
System/Libs/req.library                library  libs/req.c requesters/*.c common/*.c
System/Libs/arp.library                library  libs/arp.c requesters/*.c common/*.c
System/Libs/amigaguide.library         library  libs/amigaguide.c viewer/*.c requesters/*.c common/*.c
System/Libs/iffparse.library           library  iffparse/*.c common/*.c
System/Libs/locale.library             library  libs/locale.c libs/catalogs.c common/*.c
System/Libs/reqtools.library           library  reqtools/*.c requesters/*.c common/*.c
System/Libs/commodities.library        library  commodities/*.c
System/Libs/datatypes.library          library  datatypes/*.c common/*.c
System/Libs/iff.library                library  libs/iff.c common/*.c
System/Libs/icon.library               library  libs/icon.c ../rom/icon/default_icons.c
System/Libs/workbench.library          library  libs/workbench.c
System/Libs/lowlevel.library           library  libs/lowlevel.c common/*.c
System/Libs/medplayer.library          library  medplayer/*.c common/*.c
System/Libs/nonvolatile.library        library  libs/nonvolatile.c common/*.c
System/Libs/rexxsyslib.library         library  libs/rexxsyslib.c common/*.c
System/Libs/powerpacker.library        library  libs/powerpacker.c common/*.c
System/Libs/translator.library         library  libs/translator.c common/*.c

System/Devs/clipboard.device library  devices/clipboard.c
System/Devs/narrator.device  library  devices/narrator.c common/*.c
System/Devs/printer.device   library  devices/printer.c common/*.c
System/Devs/serial.device    library  devices/serial.c devices/port.c common/*.c
System/Devs/parallel.device  library  devices/parallel.c devices/port.c common/*.c
System/L/Port-Handler        bare     devices/port_handler.c common/host.c

System/C/MultiView  program  commands/multiview.c viewer/*.c requesters/*.c common/*.c
System/C/IconX      program  commands/iconx.c
System/C/SetPatch   program  commands/skipped.c common/*.c
System/C/Assign     program  commands/assign.c commands/command.c common/*.c
System/C/Copy       program  commands/copy.c commands/command.c common/*.c
System/C/Delete     program  commands/delete.c commands/command.c common/*.c
System/C/Execute    program  commands/execute.c commands/command.c common/*.c
System/C/Run        program  commands/run.c
System/C/Filenote   program  commands/filenote.c commands/command.c common/*.c
System/C/List       program  commands/list.c commands/command.c common/*.c
System/C/MakeDir    program  commands/makedir.c commands/command.c common/*.c
System/C/Protect    program  commands/protect.c commands/command.c common/*.c
System/C/Rename     program  commands/rename.c commands/command.c common/*.c
System/C/Type       program  commands/type.c commands/command.c common/*.c
System/C/Wait       program  commands/wait.c commands/command.c common/*.c
