/* commodities.library. Input events become messages, which walk through a tree of objects under each
 * broker; those that come out at the end go on to Intuition. */
#pragma once
#include "amiga/keymap.h"
#include "support.h"

enum { CX_INVALID, CX_FILTER, CX_TYPEFILTER, CX_SEND, CX_SIGNAL, CX_TRANSLATE, CX_BROKER, CX_DEBUG, CX_CUSTOM, CX_ZERO };
enum { COERR_ISNULL = 1, COERR_NULLATTACH, COERR_BADFILTER = 4, COERR_BADTYPE = 8 };
enum { CXM_IEVENT = 32, CXM_COMMAND = 64, CXCMD_UNIQUE = 25 };
enum { IX_VERSION = 2, CBD_NAMELEN = 24 };

struct InputXpression {
    UBYTE ix_Version, ix_Class;
    UWORD ix_Code, ix_CodeMask, ix_Qualifier, ix_QualMask, ix_QualSame;
};

struct CxObj {
    /* Its ln_Type is the object's kind. Outside a list, ln_Succ is NULL. */
    struct Node node;
    bool is_active;
    UBYTE errors;
    struct List children;
    /* The two arguments that it was made with; a broker's port is the first. */
    APTR target;
    LONG id;
    union { struct InputXpression filter; char name[CBD_NAMELEN]; };
};

/* Guards all objects and messages. */
extern struct SignalSemaphore network;
extern struct List brokers;

/* expressions.c */
LONG parse_expression(const char *text, struct InputXpression *expression);
LONG match_expression(const struct InputEvent *event, const struct InputXpression *expression);

/* messages.c */
bool start_handler(void);
void send_command(struct CxObj *broker, LONG command);
