#include "exercise.h"

struct Library *library;
static struct Library *opened[16];
static int open_count;

bool use(const char *name, int version)
{
    if (!(library = OpenLibrary(name, version)))
        print("no %s\n", name);
    opened[open_count++] = library;
    return library;
}

#define PART(name) {#name, name}
static const struct { const char *name; void (*run)(void); } parts[] = {
    PART(maths), PART(fonts), PART(specimen), PART(asl), PART(req), PART(arp), PART(printer), PART(ports),
    PART(cable),
    PART(speech), PART(locale), PART(guide), PART(powerpacker), PART(iff), PART(memory), PART(reqtools),
    PART(commodities), PART(lowlevel), PART(pad), PART(nonvolatile), PART(rexx), PART(clipboard), PART(catalogs),
    PART(pictures),
    PART(datatypes), PART(medplayer),
};

int main(const char *arguments)
{
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    int part = 0;
    while (part < COUNT(parts) && compare_caseless(arguments, parts[part].name))
        part++;
    if (part < COUNT(parts))
        parts[part].run();
    while (open_count)
        CloseLibrary(opened[--open_count]);
    CloseLibrary((APTR)IntuitionBase);
    CloseLibrary((APTR)GfxBase);
    return part < COUNT(parts) ? RETURN_OK : RETURN_FAIL;
}
