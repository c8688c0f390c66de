lorraine.rom  rom  */*.s */*.c
