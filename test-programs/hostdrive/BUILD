Packets  program  packets.c
Probe    program  probe.c
Writer   program  writer.c
Racer    program  racer.c
