/* dos.library, apart from files, and the shell */
#include "check.h"

static bool matches(const char *pattern, const char *name)
{
    char tokens[80];
    return ParsePatternNoCase(pattern, tokens, sizeof tokens) >= 0 && MatchPatternNoCase(tokens, name);
}

static void check_patterns(void)
{
    char tokens[40];
    CHECK(matches("#?.info", "Game.INFO") && !matches("#?.info", "Game.inf") && matches("~(#?.info)", "Game") && !matches("~(#?.info)", "a.info"));
    CHECK(matches("a(b|cd|%)e", "ae") && matches("a(b|cd|%)e", "acde") && !matches("a(b|cd)e", "ae") && matches("#(ab)c", "ababc"));
    CHECK(matches("[a-c]?[~x]", "B1y") && !matches("[a-c]?[~x]", "B1x") && matches("what'?", "what?") && !matches("what'?", "whats"));
    CHECK(ParsePattern("plain", tokens, 40) == 0 && ParsePattern("a?", tokens, 40) == 1 && ParsePattern("(a", tokens, 40) == -1);
}

/* Gives the error, or 0. The results last until the next call. */
static LONG parse(const char *template, const char *line, LONG *results)
{
    static struct RDArgs source;
    FreeArgs(&source);
    source = (struct RDArgs){{line, strlen(line)}};
    memset(results, 0, 5 * sizeof *results);
    return ReadArgs(template, results, &source) ? 0 : IoErr();
}

static void check_arguments(void)
{
    LONG r[5];
    if (CHECK(!parse("FROM/A/M,TO/A,Q=QUIET/S,SIZE/K/N", "a \"b *\"c\" q size=-12 dest\n", r))) {
        CHECK_TEXT(((char **)r[0])[1], "b \"c");
        CHECK_TEXT((char *)r[1], "dest");
        CHECK(!((char **)r[0])[2] && r[2] && *(LONG *)r[3] == -12);
    }
    if (CHECK(!parse("NAME,REST/F", "x  one \"two\"\n", r)))
        CHECK_TEXT((char *)r[1], "one \"two\"");
    CHECK_EQUAL(parse("A/A", "\n", r), ERROR_REQUIRED_ARG_MISSING);
    CHECK_EQUAL(parse("A", "x y\n", r), ERROR_TOO_MANY_ARGS);
    CHECK_EQUAL(parse("A/N", "1x\n", r), ERROR_BAD_NUMBER);
    CHECK_EQUAL(parse("A/K", "a\n", r), ERROR_KEY_NEEDS_ARG);
}

static void check_names_and_dates(void)
{
    char path[12] = "DF0:a", date[LEN_DATSTRING], time[LEN_DATSTRING], day[LEN_DATSTRING];
    CHECK(AddPart(path, "b", sizeof path) && !AddPart(path, "too-long", sizeof path));
    CHECK_TEXT(path, "DF0:a/b");
    CHECK(FilePart(path) == path + 6 && PathPart(path) == path + 5 && AddPart(path, ":c", sizeof path));
    CHECK_TEXT(path, "DF0:c");
    struct DateTime when = {{5000, 754, 2800}, FORMAT_DOS, 0, day, date, time};
    CHECK(DateToStr(&when));
    CHECK_TEXT(date, "10-Sep-91"), CHECK_TEXT(time, "12:34:56"), CHECK_TEXT(day, "Tuesday");
    when.dat_Stamp = (struct DateStamp){};
    CHECK(StrToDate(&when) && when.dat_Stamp.ds_Days == 5000 && when.dat_Stamp.ds_Minute == 754 && when.dat_Stamp.ds_Tick == 2800);
}

static void write_text(const char *path, const char *text)
{
    BPTR file = Open(path, MODE_NEWFILE);
    FPuts(file, text);
    Close(file);
}

static void check_shell(void)
{
    char value[8];
    LONG size;
    CHECK(SetVar("Colour", "green", -1, GVF_GLOBAL_ONLY) && GetVar("colour", value, 4, 0) == 3 && IoErr() == 5);
    write_text("RAM:Script", ".key WORD/A,TIMES\n.def TIMES 2\nIf <TIMES> GT 1 VAL\n Echo \"<WORD> $Colour\" NOLINE\nElse\n Echo no\nEndIf\n"
                             "Skip over\nEcho skipped\nLab over\nAlias Say Echo\nSay \"!`Echo in`\" ; comment\nQuit 5\nEcho never\n");
    BPTR output = Open("RAM:Output", MODE_NEWFILE);
    CHECK_EQUAL(SystemTagList("Execute RAM:Script deep", (struct TagItem[]){{SYS_Output, output}, {TAG_DONE}}), 5);
    CHECK(Execute("Echo >RAM:Other x\nEcho again", 0, output));
    Close(output);
    char *text = read_file("RAM:Output", &size);
    CHECK_TEXT(text ?: "", "deep green!in\nagain\n");
    release(text);
    CHECK(DeleteFile("RAM:Other") && DeleteVar("Colour", GVF_GLOBAL_ONLY) && GetVar("Colour", value, 8, 0) == -1);
    CHECK(!LoadSeg("RAM:Script") && IoErr() == ERROR_FILE_NOT_OBJECT);
}

static void check_assigns(void)
{
    UnLock(CreateDir("RAM:One")), UnLock(CreateDir("RAM:Two"));
    write_text("RAM:Two/Only", "x");
    CHECK(AssignLock("Both", Lock("RAM:One", SHARED_LOCK)) && AssignAdd("Both", Lock("RAM:Two", SHARED_LOCK)) && AssignLate("Late", "Both:"));
    BPTR lock = Lock("Both:Only", SHARED_LOCK), late = Lock("Late:", SHARED_LOCK);
    char path[40];
    CHECK(lock && late && NameFromLock(lock, path, sizeof path));
    CHECK_TEXT(strchr(path, ':') ?: "", ":Two/Only");
    UnLock(lock), UnLock(late);
    CHECK(AssignLock("Both", 0) && AssignLock("Late", 0) && DeleteFile("RAM:One") && !Lock("Both:", SHARED_LOCK));
    CHECK_EQUAL(IoErr(), ERROR_DEVICE_NOT_MOUNTED);
}

void check_dos(void) { check_patterns(), check_arguments(), check_names_and_dates(), check_shell(), check_assigns(); }
