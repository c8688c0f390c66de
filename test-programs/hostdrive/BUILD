Packets  program  packets.c
Probe    program  probe.c
