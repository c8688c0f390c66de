Exercise/Exercise  program  main.c maths.c fonts.c requesters.c devices.c libraries.c iff.c reqtools.c input.c stores.c media.c
Exercise/ReadMe.info  data  readme_icon.s
