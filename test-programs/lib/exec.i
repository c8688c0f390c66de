| The parts of the operating system that these programs call. Kickstart 1.2 has them all.

EXEC_BASE = 4

| exec.library
Supervisor = -30
Alert = -108
Disable = -120
Forbid = -132
AllocMem = -198
CloseLibrary = -414
DoIO = -456
OpenLibrary = -552
CacheClearU = -636                      | from version 37

LIB_VERSION = 20
ATTN_FLAGS = 296                        | in ExecBase; a word
AFF_68010 = 0x0001

MEMF_PUBLIC = 0x00001
MEMF_CHIP = 0x00002
MEMF_CLEAR = 0x10000

AT_DEAD_END = 0x80000000
AG_NO_MEMORY = 0x00010000
AG_IO_ERROR = 0x00060000

| struct IOStdReq, and the commands of trackdisk.device
IO_COMMAND = 28
IO_LENGTH = 36
IO_DATA = 40
IO_OFFSET = 44
CMD_READ = 2
TD_MOTOR = 9

| graphics.library
LoadView = -222
WaitBlit = -228
WaitTOF = -270
OwnBlitter = -456
