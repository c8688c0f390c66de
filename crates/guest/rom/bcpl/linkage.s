| How BCPL calls. A0 is 0, A1 the frame, which grows upwards, A2 the global vector, A4 the routine, and A5
| and A6 the two ways below. D0 is the size of the caller's frame, D1 to D4 are the first arguments, and D1
| is the result.
	.section .text.bcpl_linkage, "ax"
	.globl	bcpl_call, bcpl_return, enter_bcpl, system_globals, first_system_global, last_system_global
bcpl_call:
	move.l	(sp)+, a3
	movem.l	a1/a3/a4, -12(a1,d0.l)
	add.l	d0, a1
	movem.l	d1-d4, (a1)
	jmp	(a4)

| Calls the C function at A4 with the first four arguments, then a pointer to all of them, and the globals.
to_c:	move.l	a2, -(sp)
	movem.l	d1-d4/a1, -(sp)
	move.l	a1, a3
	jsr	(a4)
	lea	24(sp), sp
	move.l	d0, d1
	move.l	a3, a1
	sub.l	a0, a0
	lea	bcpl_return, a6
bcpl_return:
	movem.l	-12(a1), a1/a3
	move.l	-4(a1), a4
	jmp	(a3)

level:	move.l	-12(a1), d1
	jmp	(a6)
long_jump:
	move.l	d1, a1
	move.l	-4(a1), a4
	jmp	(a0,d2.l)

| void enter_bcpl(globals, stack, argument) calls global 1.
enter_bcpl:
	movem.l	d2-d7/a2-a6, -(sp)
	move.l	48(sp), a2
	move.l	52(sp), a1
	move.l	56(sp), d1
	sub.l	a0, a0
	move.l	4(a2), a4
	lea	bcpl_call, a5
	lea	bcpl_return, a6
	moveq	#32, d0
	jsr	(a5)
	movem.l	(sp)+, d2-d7/a2-a6
	rts

	.macro	in_assembly offset, code
	.pushsection .rodata.system_globals, "a"
	.rept	(\offset - next_offset) / 4
	.long	unwritten
	.endr
	.if	\offset == 0
system_globals:
	.endif
	.long	\code
	.set	next_offset, \offset + 4
	.popsection
	.endm

	.macro	routine offset, function
1:	lea	\function, a4
	bra	to_c
	in_assembly \offset, 1b
	.endm

unwritten:
	lea	1f(pc), a4
	bra	to_c
1:	jsr	report_unwritten
	.asciz	"a routine of the BCPL global vector"
	.even

	.pushsection .rodata.system_globals, "a"
	.balign	4
first_system_global:
	.popsection
	.set	next_offset, -0x84
| Those below 0 take the strings and the addresses of C.
	in_assembly -0x84, unwritten
	routine	-0x80, bcpl_to_c_string
	routine	-0x7C, bcpl_from_c_string
	routine	-0x6C, Execute
	routine	-0x68, IsInteractive
	routine	-0x64, DateStamp
	routine	-0x60, SetProtection
	routine	-0x5C, SetComment
	routine	-0x50, bcpl_clear_vector
	routine	-0x4C, load_segments_or_overlay
	routine	-0x48, CreateProc
	routine	-0x44, IoErr
	routine	-0x40, CurrentDir
	routine	-0x3C, CreateDir
	routine	-0x38, Info
	routine	-0x34, ExNext
	routine	-0x30, Examine
	routine	-0x2C, Lock
	routine	-0x28, Rename
	routine	-0x24, DeleteFile
	routine	-0x20, Seek
	routine	-0x18, Write
	routine	-0x0C, Read
	routine	-0x04, Open
	in_assembly 0, 150
	in_assembly 0x08, Exit_entry
	routine	0x0C, bcpl_multiply
	routine	0x10, bcpl_divide
	routine	0x14, bcpl_remainder
	routine	0x18, bcpl_initio
	routine	0x28, bcpl_result2
	routine	0x38, bcpl_taskid
	routine	0x3C, bcpl_getbyte
	routine	0x40, bcpl_putbyte
	in_assembly 0x44, level
	routine	0x4C, bcpl_getmem
	in_assembly 0x50, long_jump
	routine	0x54, bcpl_doio
	routine	0x58, bcpl_sendio
	routine	0x70, bcpl_globin
	routine	0x74, bcpl_getvec
	routine	0x78, bcpl_freevec
	routine	0x7C, bcpl_opendevice
	routine	0x80, bcpl_closedevice
	routine	0x8C, ParentDir
	routine	0x90, bcpl_setflags
	routine	0x94, bcpl_testflags
	routine	0x98, Alert
	routine	0x9C, bcpl_rootnode
	routine	0xA0, bcpl_readbytes
	routine	0xA4, bcpl_taskwait
	routine	0xA8, bcpl_qpkt
	routine	0xAC, bcpl_writebytes
	routine	0xB0, bcpl_packstring
	routine	0xB4, bcpl_unpackstring
	routine	0xBC, bcpl_delay
	routine	0xC0, bcpl_sendpkt
	routine	0xC4, bcpl_returnpkt
	routine	0xCC, bcpl_currentdir
	routine	0xD4, bcpl_writet
	routine	0xD8, bcpl_rdch
	routine	0xDC, bcpl_unrdch
	routine	0xE0, bcpl_wrch
	routine	0xE4, bcpl_readwords
	routine	0xE8, bcpl_writewords
	routine	0xEC, bcpl_findinput
	routine	0xF0, bcpl_findoutput
	routine	0xF4, SelectInput
	routine	0xF8, SelectOutput
	routine	0xFC, bcpl_endread
	routine	0x100, bcpl_endwrite
	routine	0x104, Input
	routine	0x108, Output
	routine	0x10C, bcpl_readn
	routine	0x110, bcpl_newline
	routine	0x114, bcpl_writed
	routine	0x118, bcpl_writen
	routine	0x11C, bcpl_writehex
	routine	0x120, bcpl_writeoct
	routine	0x124, bcpl_writes
	routine	0x128, bcpl_writef
	routine	0x12C, bcpl_capitalch
	routine	0x130, bcpl_compch
	routine	0x134, bcpl_compstring
	routine	0x138, bcpl_rdargs
	routine	0x13C, bcpl_rditem
	routine	0x140, bcpl_findarg
	routine	0x144, bcpl_loadseg
	routine	0x148, UnLoadSeg
	routine	0x150, bcpl_initio
	routine	0x154, bcpl_adddevice
	routine	0x158, bcpl_datstamp
	routine	0x15C, WaitForChar
	routine	0x160, bcpl_callexec
	routine	0x164, bcpl_segarray
	routine	0x168, bcpl_deleteobj
	routine	0x16C, bcpl_renameobj
	routine	0x174, Close
	routine	0x178, bcpl_get2bytes
	routine	0x17C, bcpl_put2bytes
	routine	0x190, bcpl_taskwait
	routine	0x194, bcpl_execute
	routine	0x198, bcpl_devicetask
	routine	0x19C, bcpl_calllibrary
	routine	0x1A0, bcpl_fault
	routine	0x1A4, GetConsoleTask
	routine	0x1A8, GetFileSysTask
	routine	0x1AC, bcpl_splitname
	routine	0x1B0, bcpl_locateobj
	routine	0x1B4, UnLock
	routine	0x1B8, bcpl_getword
	routine	0x1BC, bcpl_putword
	routine	0x1C4, DupLock
	routine	0x1CC, bcpl_copystring
	routine	0x1EC, bcpl_locatedir
	routine	0x1F0, bcpl_finddevice
	routine	0x1F4, bcpl_createdir
	routine	0x218, bcpl_cli
	in_assembly 0x254, unwritten
	.pushsection .rodata.system_globals, "a"
last_system_global:
	.popsection
