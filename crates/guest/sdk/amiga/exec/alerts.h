/* An alert's number joins a subsystem, a general cause, and the object that could not be had. */
#pragma once

#define AT_DeadEnd 0x80000000ul
enum {
    AG_NoMemory = 0x10000, AG_MakeLib = 0x20000, AG_OpenLib = 0x30000, AG_OpenDev = 0x40000,
    AG_OpenRes = 0x50000, AG_IOError = 0x60000, AG_NoSignal = 0x70000, AG_BadParm = 0x80000,
};
enum {
    AN_ExecLib = 0x01000000, AN_GraphicsLib = 0x02000000, AN_LayersLib = 0x03000000,
    AN_Intuition = 0x04000000, AN_DOSLib = 0x07000000, AN_RAMLib = 0x08000000,
    AN_ExpansionLib = 0x0A000000, AN_AudioDev = 0x10000000, AN_ConsoleDev = 0x11000000,
    AN_TrackDiskDev = 0x14000000, AN_TimerDev = 0x15000000, AN_BootStrap = 0x30000000,
    AN_Workbench = 0x31000000,
};
enum {
    AN_LibChkSum = 0x01000003, AN_SemCorrupt = 0x01000008, AN_FreeTwice = 0x01000009,
    AN_BadFreeAddr = 0x0100000F, AN_BootError = 0x30000001,
};
#define AN_MemCorrupt 0x81000005ul
#define AN_IntrMem 0x81000006ul
#define AN_BogusExcpt 0x8100000Aul
#define AN_AsyncPkt 0x07000004ul
