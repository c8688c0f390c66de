/* Processes and shells, with their variables and resident commands. */
#pragma once
#include "files.h"

enum { RETURN_OK, RETURN_WARN = 5, RETURN_ERROR = 10, RETURN_FAIL = 20 };
enum { SIGBREAKB_CTRL_C = 12, SIGBREAKB_CTRL_D, SIGBREAKB_CTRL_E, SIGBREAKB_CTRL_F };
enum {
    SIGBREAKF_CTRL_C = 1 << 12, SIGBREAKF_CTRL_D = 1 << 13, SIGBREAKF_CTRL_E = 1 << 14,
    SIGBREAKF_CTRL_F = 1 << 15,
};

struct Process {
    struct Task pr_Task;
    struct MsgPort pr_MsgPort;
    WORD pr_Pad;
    BPTR pr_SegList; /* An array: a count, and that many segment lists, of which the third is the program */
    LONG pr_StackSize;
    APTR pr_GlobVec;
    LONG pr_TaskNum;
    BPTR pr_StackBase;
    LONG pr_Result2;
    BPTR pr_CurrentDir, pr_CIS, pr_COS;
    APTR pr_ConsoleTask, pr_FileSystemTask;
    BPTR pr_CLI;
    APTR pr_ReturnAddr, pr_PktWait, pr_WindowPtr;
    /* Version 36 */
    BPTR pr_HomeDir;
    LONG pr_Flags, pr_ExitCode, pr_ExitData;
    char *pr_Arguments;
    struct MinList pr_LocalVars;
    ULONG pr_ShellPrivate;
    BPTR pr_CES;
};
_Static_assert(offsetof(struct Process, pr_CLI) == 172, "Process");
enum {
    PRF_FREESEGLIST = 1, PRF_FREECURRDIR = 2, PRF_FREECLI = 4, PRF_CLOSEINPUT = 8, PRF_CLOSEOUTPUT = 16,
    PRF_FREEARGS = 32,
};

enum {
    NP_Seglist = TAG_USER + 1001, NP_FreeSeglist, NP_Entry, NP_Input, NP_Output, NP_CloseInput,
    NP_CloseOutput, NP_Error, NP_CloseError, NP_CurrentDir, NP_StackSize, NP_Name, NP_Priority,
    NP_ConsoleTask, NP_WindowPtr, NP_HomeDir, NP_CopyVars, NP_Cli, NP_Path, NP_CommandName, NP_Arguments,
    NP_NotifyOnDeath, NP_Synchronous, NP_ExitCode, NP_ExitData,
};
enum { SYS_Input = TAG_USER + 33, SYS_Output, SYS_Asynch, SYS_UserShell, SYS_CustomShell };

struct CommandLineInterface {
    LONG cli_Result2;
    BSTR cli_SetName;
    BPTR cli_CommandDir;
    LONG cli_ReturnCode;
    BSTR cli_CommandName;
    LONG cli_FailLevel;
    BSTR cli_Prompt;
    BPTR cli_StandardInput, cli_CurrentInput;
    BSTR cli_CommandFile;
    LONG cli_Interactive, cli_Background;
    BPTR cli_CurrentOutput;
    LONG cli_DefaultStack; /* In long words */
    BPTR cli_StandardOutput, cli_Module;
};
/* What cli_CommandDir points to: the command path. */
struct PathComponent { BPTR pc_Next, pc_Lock; };
/* The first entry of cpl_Array counts the others. */
struct CliProcList { struct MinNode cpl_Node; LONG cpl_First; struct MsgPort **cpl_Array; };
enum { RUN_SYSTEM_ASYNCH = -3, RUN_SYSTEM, RUN_EXECUTE };

/* A resident command. Its name has a length byte, and runs on past the structure. */
struct Segment { BPTR seg_Next; LONG seg_UC; BPTR seg_Seg; UBYTE seg_Name[4]; };
enum { CMD_DISABLED = -999, CMD_INTERNAL = -2, CMD_SYSTEM };

struct LocalVar { struct Node lv_Node; UWORD lv_Flags; char *lv_Value; ULONG lv_Len; };
enum { LV_VAR, LV_ALIAS, LVF_IGNORE = 0x80 };
enum {
    GVF_GLOBAL_ONLY = 1 << 8, GVF_LOCAL_ONLY = 1 << 9, GVF_BINARY_VAR = 1 << 10,
    GVF_DONT_NULL_TERM = 1 << 11, GVF_SAVE_VAR = 1 << 12,
};
