/* Autoconfig. One board at a time shows its description at $E80000, a nibble in each word, until it
 * is given an address. */
#include "expansion.h"

enum { BASE_ADDRESS = 0x12, SHUT_UP = 0x13, FIRST_IO_SLOT = 0xE9, LAST_IO_SLOT = 0xEF };
enum { ZORRO_III = 0x80, EXTENDED_SIZE = 0x20, ZORRO_III_ADDRESS = 0x44, ZORRO_III_START = 0x40000000 };

static bool is_zorro_iii(const struct ExpansionRom *rom) { return (rom->er_Type & ERT_TYPEMASK) == ZORRO_III; }

UBYTE ReadExpansionByte(CPTR board, UWORD index)
{
    const volatile UBYTE *nibbles = board + 4 * index;
    return (nibbles[0] & 0xF0) | nibbles[2] >> 4;
}

void WriteExpansionByte(APTR board, UWORD index, UBYTE value)
{
    volatile UBYTE *nibbles = board + 4 * index;
    nibbles[2] = value << 4;
    nibbles[0] = value;
}

static UWORD slots_for(UBYTE type) { return type & ERT_MEMMASK ? 1 << ((type & ERT_MEMMASK) - 1) : 128; }

/* 0 if there is a board. All but its first byte are stored inverted. */
LONG ReadExpansionRom(CPTR board, struct ConfigDev *config)
{
    struct ExpansionRom *rom = &config->cd_Rom;
    for (int i = 0; i < (int)sizeof *rom; i++)
        ((UBYTE *)rom)[i] = ReadExpansionByte(board, i) ^ (i ? 0xFF : 0);
    bool is_board = ((rom->er_Type & ERT_TYPEMASK) == ERT_ZORROII || is_zorro_iii(rom)) && !rom->er_Reserved03 &&
                    rom->er_Manufacturer && rom->er_Manufacturer != 0xFFFF;
    return is_board ? 0 : -1;
}

static bool is_slot_free(UWORD slot)
{
    bool in_memory_space = (UWORD)(slot - (E_MEMORYBASE >> E_SLOTSHIFT)) < E_MEMORYSIZE >> E_SLOTSHIFT;
    return (in_memory_space || (slot >= FIRST_IO_SLOT && slot <= LAST_IO_SLOT)) &&
           !(EXPANSION->taken[slot / 8] & 1 << slot % 8);
}

static LONG take_slots(UWORD first, UWORD count)
{
    for (int slot = first; slot < first + count; slot++)
        if (!is_slot_free(slot))
            return -1;
    for (int slot = first; slot < first + count; slot++)
        EXPANSION->taken[slot / 8] |= 1 << slot % 8;
    return first;
}

LONG AllocExpansionMem(UWORD count, UWORD offset)
{
    for (int first = offset; count && first < SLOTS; first += count)
        if (take_slots(first, count) >= 0)
            return first;
    return -1;
}

void FreeExpansionMem(UWORD first, UWORD count)
{
    for (int slot = first; slot < first + count && slot < SLOTS; slot++)
        EXPANSION->taken[slot / 8] &= ~(1 << slot % 8);
}

/* A board lies at a multiple of its size, but for the two largest, which may start at 2 MiB. */
LONG AllocBoardMem(UBYTE type)
{
    UWORD count = slots_for(type);
    return AllocExpansionMem(count, count > 32 ? E_MEMORYBASE >> E_SLOTSHIFT : 0);
}

void FreeBoardMem(UWORD first, UBYTE type) { FreeExpansionMem(first, slots_for(type)); }

/* Such boards follow each other, each at a multiple of its size. */
static LONG config_zorro_iii(APTR board, struct ConfigDev *config)
{
    UBYTE type = config->cd_Rom.er_Type;
    ULONG size = config->cd_Rom.er_Flags & EXTENDED_SIZE ? 1ul << (24 + (type & ERT_MEMMASK)) : (ULONG)slots_for(type) << E_SLOTSHIFT;
    ULONG address = ZORRO_III_START;
    FOR_EACH_NODE(struct ConfigDev, other, &EXPANSION->base.eb_BoardList)
        if (is_zorro_iii(&other->cd_Rom))
            address = ((ULONG)other->cd_BoardAddr + other->cd_BoardSize + size - 1) & -size;
    *(volatile UWORD *)(board + ZORRO_III_ADDRESS) = address >> 16;
    config->cd_Flags |= CDF_CONFIGME;
    config->cd_BoardAddr = (UBYTE *)address;
    config->cd_BoardSize = size;
    return 0;
}

LONG ConfigBoard(APTR board, struct ConfigDev *config)
{
    if (is_zorro_iii(&config->cd_Rom))
        return config_zorro_iii(board, config);
    UBYTE type = config->cd_Rom.er_Type;
    UWORD count = slots_for(type);
    LONG slot = -1;
    if (!(type & ERTF_MEMLIST))
        for (int first = (FIRST_IO_SLOT + count - 1) & -count; slot < 0 && first <= LAST_IO_SLOT; first += count)
            slot = take_slots(first, count);
    if (slot < 0)
        slot = AllocBoardMem(type);
    if (slot < 0) {
        config->cd_Flags |= CDF_SHUTUP;
        WriteExpansionByte(board, SHUT_UP, 0);
        return -1;
    }
    WriteExpansionByte(board, BASE_ADDRESS, slot);
    config->cd_Flags |= CDF_CONFIGME;
    config->cd_SlotAddr = slot;
    config->cd_SlotSize = count;
    config->cd_BoardAddr = (UBYTE *)(slot << E_SLOTSHIFT);
    config->cd_BoardSize = (ULONG)count << E_SLOTSHIFT;
    return 0;
}

void ConfigChain(APTR board)
{
    struct ConfigDev *config;
    for (int boards = 0; (config = AllocConfigDev()) && boards < SLOTS && !ReadExpansionRom(board, config); boards++) {
        if (!ConfigBoard(board, config) && config->cd_Rom.er_Type & ERTF_MEMLIST) {
            config->cd_Flags &= ~CDF_CONFIGME;
            bool is_wide = is_zorro_iii(&config->cd_Rom);
            AddMemList(config->cd_BoardSize, MEMF_FAST | MEMF_PUBLIC | (is_wide ? 0 : MEMF_24BITDMA), is_wide ? 20 : 0,
                       config->cd_BoardAddr, "expansion memory");
        }
        AddConfigDev(config);
    }
    FreeConfigDev(config);
}

static void read_board_rom(const struct ConfigDev *config, UBYTE *to, UWORD bytes)
{
    const volatile UBYTE *from = config->cd_BoardAddr + config->cd_Rom.er_InitDiagVec;
    UBYTE width = *from & DAC_BUSWIDTH;
    for (int i = 0; i < bytes; i++)
        to[i] = width == DAC_WORDWIDE ? from[i] : width == DAC_BYTEWIDE ? from[2 * i] : ReadExpansionByte((CPTR)from, i);
}

CALLBACK(a1, LONG, call_diag_point, (APTR, a1), (APTR, a0), (APTR, a2), (APTR, a3), (APTR, a5), (APTR, d7))

/* A board's ROM is copied to RAM and run, and a resident module in the copy joins the system's. */
static void start_board(struct ConfigDev *config)
{
    struct DiagArea head, *copy;
    read_board_rom(config, (UBYTE *)&head, sizeof head);
    if (!(head.da_Config & DAC_BOOTTIME) || !(copy = AllocMem(head.da_Size, MEMF_PUBLIC)))
        return;
    read_board_rom(config, (UBYTE *)copy, head.da_Size);
    CacheClearU();
    if (head.da_DiagPoint &&
        !call_diag_point((APTR)copy + head.da_DiagPoint, config->cd_BoardAddr, copy, config, EXPANSION, SysBase))
        return FreeMem(copy, head.da_Size);
    config->cd_Rom.er_DiagCopy = copy;
    for (APTR at = copy; at + sizeof(struct Resident) <= (APTR)copy + head.da_Size; at += sizeof(WORD)) {
        const struct Resident *tag = at;
        if (tag->rt_MatchWord == RTC_MATCHWORD && tag->rt_MatchTag == tag)
            return add_resident(tag);
    }
}

static APTR start_boards(void)
{
    FOR_EACH_NODE(struct ConfigDev, config, &EXPANSION->base.eb_BoardList)
        if (config->cd_Rom.er_Type & ERTF_DIAGVALID && !(config->cd_Flags & CDF_SHUTUP))
            start_board(config);
    return NULL;
}
RESIDENT(diag, "diag init", NT_UNKNOWN, 1, RTF_COLDSTART, 105, start_boards)
