#include "exercise.h"

#define BASE library
CALL(-60, void, FormatDate, (CPTR, a0), (const char *, a1), (CPTR, a2), (CPTR, a3))
CALL(-66, APTR, FormatString, (CPTR, a0), (const char *, a1), (CPTR, a2), (CPTR, a3))
CALL(-72, char *, GetCatalogStr, (CPTR, a0), (LONG, d0), (const char *, a1))
CALL(-78, char *, GetLocaleStr, (CPTR, a0), (LONG, d0))
CALL(-54, LONG, ConvToUpper, (CPTR, a0), (LONG, d0))
CALL(-138, BOOL, IsUpper, (CPTR, a0), (LONG, d0))
CALL(-150, APTR, OpenCatalogA, (CPTR, a0), (const char *, a1), (CPTR, a2))
CALL(-156, APTR, OpenLocale, (const char *, a0))
CALL(-162, BOOL, ParseDate)
CALL(-180, LONG, StrnCmp, (CPTR, a0), (const char *, a1), (const char *, a2), (LONG, d0), (LONG, d1))
CALL(-54, APTR, OpenAmigaGuideA, (CPTR, a0), (CPTR, a1))
CALL(-60, APTR, OpenAmigaGuideAsyncA, (CPTR, a0), (CPTR, d0))
CALL(-66, void, CloseAmigaGuide, (APTR, a0))
CALL(-72, ULONG, AmigaGuideSignal, (APTR, a0))
CALL(-78, APTR, GetAmigaGuideMsg, (APTR, a0))
CALL(-102, LONG, SendAmigaGuideCmdA, (APTR, a0), (const char *, d0), (CPTR, d1))
CALL(-30, LONG, ppLoadData, (const char *, a0), (LONG, d0), (LONG, d1), (APTR, a1), (APTR, a2), (APTR, a3))

void print_letter(LONG letter) { print(letter ? "%c" : "\n", letter); }
void letter_hook(void);
__asm__(".text\nletter_hook: move.l %a1, -(%sp)\njsr print_letter\naddq.l #4, %sp\nrts");

void locale(void)
{
    static const struct Hook hook = {.h_Entry = letter_hook};
    static const struct { WORD word; const char *text; LONG number; } values = {7, "Ann", 100000};
    if (!use("locale.library", 38))
        return;
    APTR locale = OpenLocale(NULL);
    print("%s %s %s\n", GetCatalogStr(OpenCatalogA(locale, "game.catalog", NULL), 1, "Quit"), GetLocaleStr(locale, 2),
          GetLocaleStr(locale, 39));
    FormatDate(locale, "%A %e %B %Y, %I:%M:%S %p, day %j", &(struct DateStamp){8094, 13 * 60 + 5, 150}, &hook);
    FormatString(locale, "%2$s has %3$ld of %1$3d%%", &values, &hook);
    print("%x %d %d %d %d\n", ConvToUpper(locale, 0xE9), IsUpper(locale, 'Q'), IsUpper(locale, '?'),
          StrnCmp(locale, "abc", "ABD", 2, 0), ParseDate());
}

void guide(void)
{
    static CPTR request[13] = {NULL, "Absent.guide"};
    if (!use("amigaguide.library", 34))
        return;
    print("absent: %d\n", !OpenAmigaGuideA(request, NULL));
    request[1] = "Manual.guide";
    APTR guide = OpenAmigaGuideA(request, NULL);
    print("closed: %d\n", guide != NULL);
    CloseAmigaGuide(guide);

    guide = OpenAmigaGuideAsyncA(request, NULL);
    Wait(AmigaGuideSignal(guide));
    print("message: %d\n", GetAmigaGuideMsg(guide) != NULL);
    SendAmigaGuideCmdA(guide, "LINK Scoring", NULL);
    Delay(4 * TICKS_PER_SECOND);
    CloseAmigaGuide(guide);
}

void powerpacker(void)
{
    static const char *const names[] = {"packed", "plain", "cut", "absent"};
    for (int i = 0; i < COUNT(names) && use("powerpacker.library", 33); i++) {
        char *data;
        LONG size, error = ppLoadData(names[i], 4, MEMF_ANY, &data, &size, NULL);
        print("%s %d ", names[i], error);
        if (!error)
            Write(Output(), data, size);
        print("\n");
    }
}
