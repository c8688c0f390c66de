lorraine.rom  rom  */*.s */*.c */*/*.s */*/*.c
