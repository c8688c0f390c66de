/* The custom chips and the CIAs, under the names of the system's headers. */
#pragma once
#include "exec.h"

struct AudChannel { CPTR ac_ptr; UWORD ac_len, ac_per, ac_vol, ac_dat, ac_pad[2]; };
struct SpriteDef { UWORD pos, ctl, dataa, datab; };
struct Custom {
    UWORD bltddat, dmaconr, vposr, vhposr, dskdatr, joy0dat, joy1dat, clxdat;
    UWORD adkconr, pot0dat, pot1dat, potinp, serdatr, dskbytr, intenar, intreqr;
    CPTR dskpt;
    UWORD dsklen, dskdat, refptr, vposw, vhposw, copcon, serdat, serper, potgo, joytest;
    UWORD strequ, strvbl, strhor, strlong, bltcon0, bltcon1, bltafwm, bltalwm;
    CPTR bltcpt, bltbpt, bltapt, bltdpt;
    UWORD bltsize, bltcon0l, bltsizv, bltsizh, bltcmod, bltbmod, bltamod, bltdmod, pad68[4];
    UWORD bltcdat, bltbdat, bltadat, pad76[3], deniseid, dsksync;
    CPTR cop1lc, cop2lc;
    UWORD copjmp1, copjmp2, copins, diwstrt, diwstop, ddfstrt, ddfstop, dmacon, clxcon, intena, intreq, adkcon;
    struct AudChannel aud[4];
    CPTR bplpt[8];
    UWORD bplcon0, bplcon1, bplcon2, bplcon3, bpl1mod, bpl2mod, bplcon4, clxcon2, bpldat[8];
    CPTR sprpt[8];
    struct SpriteDef spr[8];
    UWORD color[32];
    UWORD htotal, hsstop, hbstrt, hbstop, vtotal, vsstop, vbstrt, vbstop;
    UWORD sprhstrt, sprhstop, bplhstrt, bplhstop, hhposw, hhposr, beamcon0, hsstrt;
    UWORD vsstrt, hcenter, diwhigh, pad1e6[11], fmode, noop;
};
_Static_assert(offsetof(struct Custom, color) == 0x180 && sizeof(struct Custom) == 0x200, "Custom");
#define custom (*(volatile struct Custom *)0xDFF000)
/* A register's offset, as the Copper wants it. */
#define REGISTER(name) offsetof(struct Custom, name)

enum {
    DMAF_AUD0 = 1, DMAF_AUD1, DMAF_AUD2 = 4, DMAF_AUD3 = 8, DMAF_AUDIO = 15, DMAF_DISK, DMAF_SPRITE = 0x20,
    DMAF_BLITTER = 0x40, DMAF_COPPER = 0x80, DMAF_RASTER = 0x100, DMAF_ALL = 0x1FF, DMAF_MASTER,
    DMAF_BLITHOG = 0x400, DMAF_BLTNZERO = 0x2000, DMAF_BLTDONE = 0x4000, DMAF_SETCLR = 0x8000,
};
enum {
    INTB_TBE, INTB_DSKBLK, INTB_SOFTINT, INTB_PORTS, INTB_COPER, INTB_VERTB, INTB_BLIT, INTB_AUD0,
    INTB_AUD1, INTB_AUD2, INTB_AUD3, INTB_RBF, INTB_DSKSYNC, INTB_EXTER, INTB_INTEN,
};
enum {
    INTF_TBE = 1, INTF_DSKBLK, INTF_SOFTINT = 4, INTF_PORTS = 8, INTF_COPER = 0x10, INTF_VERTB = 0x20,
    INTF_BLIT = 0x40, INTF_AUD0 = 0x80, INTF_AUD1 = 0x100, INTF_AUD2 = 0x200, INTF_AUD3 = 0x400,
    INTF_RBF = 0x800, INTF_DSKSYNC = 0x1000, INTF_EXTER = 0x2000, INTF_INTEN = 0x4000, INTF_SETCLR = 0x8000,
};
enum {
    ADKF_FAST = 0x100, ADKF_MSBSYNC = 0x200, ADKF_WORDSYNC = 0x400, ADKF_UARTBRK = 0x800,
    ADKF_MFMPREC = 0x1000, ADKF_PRECOMP0 = 0x2000, ADKF_PRECOMP1 = 0x4000, ADKF_SETCLR = 0x8000,
};

#define CIA_REGISTER(name) UBYTE name, name##_pad[0xFF]
struct CIA {
    CIA_REGISTER(ciapra); CIA_REGISTER(ciaprb); CIA_REGISTER(ciaddra); CIA_REGISTER(ciaddrb);
    CIA_REGISTER(ciatalo); CIA_REGISTER(ciatahi); CIA_REGISTER(ciatblo); CIA_REGISTER(ciatbhi);
    CIA_REGISTER(ciatodlow); CIA_REGISTER(ciatodmid); CIA_REGISTER(ciatodhi); CIA_REGISTER(unused);
    CIA_REGISTER(ciasdr); CIA_REGISTER(ciaicr); CIA_REGISTER(ciacra); CIA_REGISTER(ciacrb);
};
#define ciaa (*(volatile struct CIA *)0xBFE001)
#define ciab (*(volatile struct CIA *)0xBFD000)

enum { CIAICRB_TA, CIAICRB_TB, CIAICRB_ALRM, CIAICRB_SP, CIAICRB_FLG };
enum { CIAICRF_TA = 1, CIAICRF_TB, CIAICRF_ALRM = 4, CIAICRF_SP = 8, CIAICRF_FLG = 16, CIAICRF_SETCLR = 128 };
enum { CIACRAF_START = 1, CIACRAF_RUNMODE = 8, CIACRAF_LOAD = 16, CIACRAF_INMODE = 32, CIACRAF_SPMODE = 64 };
enum { CIACRBF_START = 1, CIACRBF_RUNMODE = 8, CIACRBF_LOAD = 16, CIACRBF_ALARM = 128 };
/* Port A of CIA A, and port B of CIA B. A drive's signals and the buttons are active when low. */
enum {
    CIAF_OVERLAY = 1, CIAF_LED, CIAF_DSKCHANGE = 4, CIAF_DSKPROT = 8, CIAF_DSKTRACK0 = 16,
    CIAF_DSKRDY = 32, CIAF_GAMEPORT0 = 64, CIAF_GAMEPORT1 = 128,
};
enum {
    CIAF_DSKSTEP = 1, CIAF_DSKDIREC, CIAF_DSKSIDE = 4, CIAF_DSKSEL0 = 8, CIAF_DSKSEL1 = 16,
    CIAF_DSKSEL2 = 32, CIAF_DSKSEL3 = 64, CIAF_DSKMOTOR = 128,
};
