#include "exercise.h"

struct Library *library;

bool use(const char *name, int version)
{
    if (!(library = OpenLibrary(name, version)))
        print("no %s\n", name);
    return library;
}

#define PART(name) {#name, name}
static const struct { const char *name; void (*run)(void); } parts[] = {
    PART(maths), PART(fonts), PART(specimen), PART(asl), PART(req), PART(arp), PART(printer), PART(ports),
    PART(speech), PART(locale), PART(guide), PART(powerpacker), PART(iff), PART(memory), PART(reqtools),
    PART(commodities), PART(lowlevel), PART(pad), PART(nonvolatile), PART(rexx), PART(clipboard), PART(catalogs),
    PART(pictures),
    PART(datatypes), PART(medplayer),
};

int main(const char *arguments)
{
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    for (int i = 0; i < COUNT(parts); i++) {
        if (!compare_caseless(arguments, parts[i].name)) {
            parts[i].run();
            return RETURN_OK;
        }
    }
    return RETURN_FAIL;
}
