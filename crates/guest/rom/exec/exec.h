/* What the files of exec.library share. */
#pragma once
#define IMPLEMENTS_SysBase OWN
#include "rom.h"

/* An interrupt that several servers share. A vector's iv_Data points to one. */
struct ServerChain { struct List servers; UWORD request_bit; };
enum { SERVER_CHAINS = 5 };

struct Exec {
    struct ExecBase base;
    struct RomState rom;
    struct ServerChain chains[SERVER_CHAINS];
    /* Where ExecBase was before a reset, which may be on a board that is not configured yet. */
    struct ExecBase *before_reset;
};
#define EXEC ((struct Exec *)SysBase)

/* Bits of SysFlags. */
enum { SF_SOFTINT = 0x2000, SF_QUANTUM_OVER = 0x4000, SF_SCHEDULE = 0x8000 };

/* Exec's own C calls these at once, where others go through the jump table. */
#define BARRIER __asm__ volatile("" : : : "memory")
static inline void forbid(void) { SysBase->TDNestCnt++; BARRIER; }
void permit(void);
static inline void disable(void) { custom.intena = INTF_INTEN; SysBase->IDNestCnt++; BARRIER; }
static inline void enable(void)
{
    BARRIER;
    if (--SysBase->IDNestCnt < 0)
        custom.intena = INTF_SETCLR | INTF_INTEN;
}

void add_named_node(struct List *list, struct Node *node);
void remove_shared_node(struct Node *node);
struct Node *find_shared_node(struct List *list, const char *name);

void set_vectors(APTR base, const struct Vector *vectors);
void fill_jump_table(APTR base, UWORD bytes);
void expunge_unused(void);
void inherit_captures(struct ExecBase *base, const struct ExecBase *old);
void install_exec(struct ExecBase *base);
void move_exec_to_fast_memory(void);
void start_interrupts(void);
void find_residents(void);
bool reserve_kick_memory(void);
void add_kick_tags(void);
void default_trap_code(void), default_exception_code(void), default_exit_code(void), return_zero(void);
