Specimen program specimen.c
