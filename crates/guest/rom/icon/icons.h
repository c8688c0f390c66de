/* The functions of icon.library. The kit has them too, so they keep to the calls of Kickstart 1.3. */

enum { MAX_PATH = 256, LARGEST_PART = 1 << 20, MAX_NAME = 30 };

/* Programs change an icon's pointers, so its memory is remembered apart from them. */
struct WholeIcon { struct DiskObject icon; struct Remember *memory; };
struct Reader { struct WholeIcon *whole; const UBYTE *at, *end; };

/* default_icons.c */
bool draw_default_icon(struct DiskObject *icon, struct Remember **memory);

static bool name_icon(char *path, const char *name) { return copy_text(path, name, MAX_PATH) && append_text(path, ".info", MAX_PATH); }
static ULONG image_bytes(const struct Image *image) { return RASSIZE(image->Width, image->Height) * (UBYTE)image->Depth; }

/* NULL, and `at` too, once anything has gone wrong. */
static APTR take(struct Reader *reader, ULONG bytes, ULONG room, ULONG flags)
{
    APTR part = reader->at && bytes <= reader->end - reader->at && room < LARGEST_PART ? AllocRemember(&reader->whole->memory, room ?: 2, flags | MEMF_CLEAR) : NULL;
    reader->at = part ? memcpy(part, reader->at, bytes), reader->at + bytes : NULL;
    return part;
}

static ULONG take_long(struct Reader *reader)
{
    ULONG number = 0;
    reader->at = reader->at && reader->end - reader->at >= 4 ? memcpy(&number, reader->at, 4), reader->at + 4 : NULL;
    return number;
}

static char *take_text(struct Reader *reader)
{
    ULONG length = take_long(reader);
    return take(reader, length, length + 1, 0);
}

static struct Image *take_image(struct Reader *reader)
{
    struct Image *image = take(reader, sizeof *image, sizeof *image, 0);
    if (image) {
        image->NextImage = NULL;
        image->ImageData = take(reader, image_bytes(image), image_bytes(image), MEMF_CHIP);
        image->PlanePick &= (1 << min(image->Depth, 8)) - 1;
    }
    return image;
}

static void take_parts(struct Reader *reader, struct DiskObject *icon)
{
    struct Gadget *gadget = &icon->do_Gadget;
    gadget->NextGadget = gadget->SpecialInfo = gadget->GadgetText = NULL;
    if (icon->do_DrawerData)
        icon->do_DrawerData = take(reader, OLDDRAWERDATAFILESIZE, sizeof(struct DrawerData), 0);
    gadget->GadgetRender = gadget->GadgetRender ? take_image(reader) : NULL;
    gadget->SelectRender = gadget->SelectRender ? take_image(reader) : NULL;
    icon->do_DefaultTool = icon->do_DefaultTool ? take_text(reader) : NULL;
    if (icon->do_ToolTypes) {
        ULONG bytes = take_long(reader);
        icon->do_ToolTypes = take(reader, 0, bytes | 4, 0);
        for (ULONG i = 0; reader->at && i + 1 < bytes / 4; i++)
            icon->do_ToolTypes[i] = take_text(reader);
    }
    icon->do_ToolWindow = icon->do_ToolWindow ? take_text(reader) : NULL;
    if (reader->at && icon->do_DrawerData && (UBYTE)(ULONG)gadget->UserData && reader->end - reader->at >= 6)
        memcpy(&icon->do_DrawerData->dd_Flags, reader->at, 6);
}

/* With no name it gives an empty one. */
struct DiskObject *GetDiskObject(const char *name)
{
    char path[MAX_PATH];
    LONG size = 0;
    UBYTE *file = name && name_icon(path, name) ? (UBYTE *)read_file(path, &size) : NULL;
    struct WholeIcon *whole = file || !name ? allocate(sizeof *whole) : NULL;
    struct Reader reader = {whole, NULL, file + size};
    if (whole && size >= sizeof whole->icon && ((struct DiskObject *)file)->do_Magic == WB_DISKMAGIC) {
        whole->icon = *(struct DiskObject *)file;
        reader.at = file + sizeof whole->icon;
        take_parts(&reader, &whole->icon);
    }
    release(file);
    if (whole && name && !reader.at)
        return FreeDiskObject(&whole->icon), set_error(ERROR_OBJECT_WRONG_TYPE), NULL;
    return (APTR)whole;
}

void FreeDiskObject(struct DiskObject *icon)
{
    if (icon)
        FreeRemember(&((struct WholeIcon *)icon)->memory, true);
    release(icon);
}

static bool put(BPTR file, CPTR from, LONG bytes) { return !from || !bytes || Write(file, from, bytes) == bytes; }
static bool put_text(BPTR file, const char *text) { return !text || (put(file, &(ULONG){strlen(text) + 1}, 4) && put(file, text, strlen(text) + 1)); }
static bool put_image(BPTR file, const struct Image *image) { return !image || (put(file, image, sizeof *image) && put(file, image->ImageData, image_bytes(image))); }

BOOL PutDiskObject(const char *name, struct DiskObject *icon)
{
    char path[MAX_PATH];
    ULONG count = 0;
    BPTR file = name_icon(path, name) ? Open(path, MODE_NEWFILE) : 0;
    while (icon->do_ToolTypes && icon->do_ToolTypes[count])
        count++;
    bool is_written = file && put(file, icon, sizeof *icon) && put(file, icon->do_DrawerData, OLDDRAWERDATAFILESIZE) &&
                      put_image(file, icon->do_Gadget.GadgetRender) && put_image(file, icon->do_Gadget.SelectRender) &&
                      put_text(file, icon->do_DefaultTool) && put(file, icon->do_ToolTypes ? &(ULONG){4 * count + 4} : NULL, 4);
    for (ULONG i = 0; i < count; i++)
        is_written = is_written && put_text(file, icon->do_ToolTypes[i]);
    is_written = is_written && put_text(file, icon->do_ToolWindow) &&
                 put(file, icon->do_DrawerData && (UBYTE)(ULONG)icon->do_Gadget.UserData ? &icon->do_DrawerData->dd_Flags : NULL, 6);
    /* Before version 36 Close has no result. */
    return file && (Close(file) || !has_version(SysBase, 36)) && is_written;
}

BOOL DeleteDiskObject(const char *name)
{
    char path[MAX_PATH];
    return name_icon(path, name) && DeleteFile(path);
}

static bool name_default(char *path, LONG type)
{
    static const char *const names[] = {"disk", "drawer", "tool", "project", "trashcan", "disk", "kick"};
    return (ULONG)type - WBDISK < COUNT(names) && format(path, MAX_NAME, "ENV:Sys/def_%s", names[type - WBDISK]);
}

struct DiskObject *GetDefDiskObject(LONG type)
{
    char path[MAX_NAME];
    if (!name_default(path, type))
        return NULL;
    struct DiskObject *icon = GetDiskObject(path);
    if (icon || !(icon = GetDiskObject(NULL)))
        return icon;
    icon->do_Type = type;
    return draw_default_icon(icon, &((struct WholeIcon *)icon)->memory) ? icon : (FreeDiskObject(icon), NULL);
}

BOOL PutDefDiskObject(struct DiskObject *icon)
{
    char path[MAX_NAME];
    UnLock(CreateDir("ENV:Sys"));
    return name_default(path, icon->do_Type) && PutDiskObject(path, icon);
}

struct DiskObject *GetDiskObjectNew(const char *name)
{
    struct DiskObject *icon = GetDiskObject(name);
    struct FileInfoBlock *info = icon || !name ? NULL : allocate(sizeof *info);
    BPTR lock = info ? Lock(name, SHARED_LOCK) : 0;
    if (lock && Examine(lock, info))
        icon = GetDefDiskObject(info->fib_DirEntryType == ST_ROOT ? WBDISK : info->fib_DirEntryType > 0 ? WBDRAWER : info->fib_Protection & FIBF_EXECUTE ? WBPROJECT : WBTOOL);
    else if (info && !compare_caseless(file_part(name), "Disk"))
        icon = GetDefDiskObject(WBDISK);
    UnLock(lock);
    release(info);
    return icon;
}

APTR FindToolType(CPTR types, const char *name)
{
    LONG length = strlen(name);
    for (char *const *type = types; type && *type; type++)
        if (starts_caseless(*type, name) && (!(*type)[length] || (*type)[length] == '='))
            return *type + length + ((*type)[length] != 0);
    return NULL;
}

BOOL MatchToolValue(CPTR values, CPTR wanted)
{
    LONG length = strlen(wanted);
    for (const char *value = values; value; value = strchr(value, '|') ? strchr(value, '|') + 1 : NULL)
        if (starts_caseless(value, wanted) && (!value[length] || value[length] == '|'))
            return true;
    return false;
}

char *BumpRevision(char *to, const char *name)
{
    LONG copies = 1;
    const char *rest = starts_caseless(name, "copy") && strchr(" _", name[4]) && name[4] ? name + 5 : NULL;
    const char *after = rest ? parse_number(rest, &copies) : NULL;
    rest = after && *after ? after + 1 : rest;
    if (rest && starts_caseless(rest, "of") && rest[2] && strchr(" _", rest[2]))
        format(to, MAX_NAME + 1, "Copy_%d_of_%s", copies + 1, rest + 3);
    else
        format(to, MAX_NAME + 1, "Copy_of_%s", name);
    return to;
}

BOOL AddFreeList(struct FreeList *list, APTR memory, ULONG bytes)
{
    struct MemList *entry = AllocMem(sizeof *entry, MEMF_CLEAR);
    if (!entry)
        return false;
    entry->ml_NumEntries = 1;
    entry->ml_ME[0].me_Addr = memory, entry->ml_ME[0].me_Length = bytes;
    AddTail(&list->fl_MemList, &entry->ml_Node);
    return true;
}

void FreeFreeList(struct FreeList *list)
{
    FOR_EACH_NODE(struct MemList, entry, &list->fl_MemList)
        FreeEntry(entry);
}
