/* ciaa.resource and ciab.resource: each chip's five interrupts. Reading a CIA's interrupt register
 * clears it, so what was read is kept here until it has been served. */
#include "resources.h"

enum { CIA_INTERRUPTS = 5 };
/* Programs reach into this, so it is laid out as a Kickstart's is. */
struct CiaResource {
    struct Library library;
    volatile struct CIA *chip;
    UWORD request_bit;
    UBYTE enabled, pending;
    struct Interrupt server;
    struct IntVector vectors[CIA_INTERRUPTS];
};

CALLBACK(a5, void, call_handler, (APTR, a1), (APTR, a5), (APTR, d7), (volatile void *, a0))

static LONG serve(struct CiaResource *cia)
{
    cia->pending |= cia->chip->ciaicr & ~CIAICRF_SETCLR;
    for (int bit = 0; cia->pending & cia->enabled; bit = bit == CIA_INTERRUPTS - 1 ? 0 : bit + 1) {
        if (!(cia->pending & cia->enabled & 1 << bit))
            continue;
        cia->pending &= ~(1 << bit);
        if (cia->vectors[bit].iv_Code)
            call_handler(cia->vectors[bit].iv_Data, cia->vectors[bit].iv_Code, SysBase, &custom);
    }
    return 0;
}

static UBYTE change_bits(struct CiaResource *cia, UBYTE *bits, UBYTE change)
{
    UBYTE old = *bits, mask = change & ((1 << CIA_INTERRUPTS) - 1);
    *bits = change & CIAICRF_SETCLR ? old | mask : old & ~mask;
    if (cia->pending & cia->enabled)
        custom.intreq = INTF_SETCLR | cia->request_bit;
    Enable();
    return old;
}

static UBYTE able(struct CiaResource *cia, UBYTE change)
{
    Disable();
    cia->chip->ciaicr = change;
    return change_bits(cia, &cia->enabled, change);
}

static UBYTE set(struct CiaResource *cia, UBYTE change)
{
    Disable();
    cia->pending |= cia->chip->ciaicr & ~CIAICRF_SETCLR;
    return change_bits(cia, &cia->pending, change);
}

static struct Node *add_vector(struct CiaResource *cia, UBYTE bit, struct Interrupt *interrupt)
{
    if (bit >= CIA_INTERRUPTS)
        return &cia->server.is_Node;
    Disable();
    struct Node *owner = cia->vectors[bit].iv_Node;
    if (!owner) {
        cia->vectors[bit] = (struct IntVector){interrupt->is_Data, interrupt->is_Code, &interrupt->is_Node};
        able(cia, CIAICRF_SETCLR | 1 << bit);
    }
    Enable();
    return owner;
}

static void remove_vector(struct CiaResource *cia, UBYTE bit)
{
    if (bit < CIA_INTERRUPTS) {
        able(cia, 1 << bit);
        cia->vectors[bit] = (struct IntVector){0};
    }
}

ENTRY(LONG, cia_server, serve, a1)
ENTRY(APTR, AddICRVector_entry, add_vector, a6, d0, a1)
ENTRY(void, RemICRVector_entry, remove_vector, a6, d0)
ENTRY(UBYTE, AbleICR_entry, able, a6, d0)
ENTRY(UBYTE, SetICR_entry, set, a6, d0)
static const struct Vector cia_vectors[] = {
    {-6, AddICRVector_entry}, {-12, RemICRVector_entry}, {-18, AbleICR_entry}, {-24, SetICR_entry}, {0}};

static bool start_chip(APTR base, volatile struct CIA *chip, UBYTE interrupt)
{
    struct CiaResource *cia = base;
    cia->chip = chip;
    cia->request_bit = 1 << interrupt;
    chip->ciaicr = 0x7F;
    chip->ciacra = chip->ciacrb = 0;
    chip->ciatodhi = chip->ciatodmid = 0;
    chip->ciatodlow = 0;
    cia->server = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Pri = 120, .ln_Name = cia->library.lib_Node.ln_Name},
                                     cia, cia_server};
    AddIntServer(interrupt, &cia->server);
    return true;
}

static bool start_a(void) { return start_chip(ROM->CiaABase, &ciaa, INTB_PORTS); }

static bool start_b(void)
{
    ciab.ciapra = 0xFF;
    ciab.ciaddra = 0xC0;
    ciab.ciaprb = 0xFF;
    ciab.ciaddrb = 0xFF;
    return start_chip(ROM->CiaBBase, &ciab, INTB_EXTER);
}
RESOURCE(CiaABase, "ciaa.resource", 1, RTF_COLDSTART, 80, struct CiaResource, cia_vectors, start_a)
RESOURCE(CiaBBase, "ciab.resource", 1, RTF_COLDSTART, 80, struct CiaResource, cia_vectors, start_b)
