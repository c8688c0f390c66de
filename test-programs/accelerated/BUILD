Accelerated  program  accelerated.c instructions.s ../rom/check.c
