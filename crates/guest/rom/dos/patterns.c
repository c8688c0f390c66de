/* Wildcard patterns: turning them into tokens, and matching names against those. */
#include "dos.h"

enum { MAX_NESTING = 16 };
struct Parser { const char *from; UBYTE *to, *end; bool folds_case, is_wild; WORD depth; LONG error; };

static void put(struct Parser *parser, UBYTE token)
{
    if (parser->to < parser->end)
        *parser->to++ = token;
    else
        parser->error = parser->error ?: ERROR_LINE_TOO_LONG;
}

static void put_letter(struct Parser *parser, UBYTE letter) { put(parser, parser->folds_case ? to_upper(letter) : letter); }
static inline bool ends_sequence(char letter) { return !letter || letter == '|' || letter == ')'; }
static void parse_sequence(struct Parser *parser);

static void expect(struct Parser *parser, char closing, UBYTE token)
{
    if (*parser->from == closing)
        parser->from++, put(parser, token);
    else
        parser->error = ERROR_BAD_TEMPLATE;
}

static void parse_choices(struct Parser *parser)
{
    for (parse_sequence(parser); *parser->from == '|' && !parser->error; parse_sequence(parser))
        parser->from++, put(parser, P_ORNEXT);
}

static void parse_term(struct Parser *parser)
{
    char letter = *parser->from;
    if (ends_sequence(letter) || parser->depth++ > MAX_NESTING) {
        parser->error = ERROR_BAD_TEMPLATE;
        return;
    }
    parser->from++;
    bool is_star = letter == '*' && DOS->root.rn_Flags & RNF_WILDSTAR;
    parser->is_wild |= is_star || strchr("#~?([%", letter);
    if (is_star || (letter == '#' && *parser->from == '?')) {
        parser->from += !is_star;
        put(parser, P_ANY);
    } else if (letter == '#') {
        put(parser, P_REPBEG), parse_term(parser), put(parser, P_REPEND);
    } else if (letter == '~') {
        put(parser, P_NOT), *parser->from == '(' ? parse_term(parser) : parse_sequence(parser), put(parser, P_NOTEND);
    } else if (letter == '(') {
        put(parser, P_ORSTART), parse_choices(parser), expect(parser, ')', P_OREND);
    } else if (letter == '[') {
        put(parser, *parser->from == '~' ? (parser->from++, P_NOTCLASS) : P_CLASS);
        for (; *parser->from && *parser->from != ']'; put_letter(parser, *parser->from++))
            parser->from += parser->from[0] == '\'' && parser->from[1];
        expect(parser, ']', P_CLASS);
    } else if (letter == '?') {
        put(parser, P_SINGLE);
    } else if (letter != '%') {
        put_letter(parser, letter == '\'' && *parser->from && strchr("#~?()[]%|*'", *parser->from) ? *parser->from++ : letter);
    }
    parser->depth--;
}

static void parse_sequence(struct Parser *parser)
{
    while (!ends_sequence(*parser->from) && !parser->error)
        parse_term(parser);
}

static LONG parse_pattern(const char *pattern, char *tokens, LONG size, bool folds_case)
{
    struct Parser parser = {pattern, (UBYTE *)tokens, (UBYTE *)tokens + size, folds_case};
    parse_choices(&parser);
    if (*parser.from && !parser.error)
        parser.error = ERROR_BAD_TEMPLATE;
    put(&parser, 0);
    if (parser.error)
        return fail(parser.error) - 1;
    return parser.is_wild || strchr(tokens, P_ORNEXT);
}

LONG ParsePattern(const char *pattern, char *tokens, LONG size) { return parse_pattern(pattern, tokens, size, false); }
LONG ParsePatternNoCase(const char *pattern, char *tokens, LONG size) { return parse_pattern(pattern, tokens, size, true); }

typedef const UBYTE *Place;
static bool match_choices(Place tokens, Place name, Place name_end, bool folds_case);

static inline bool is_closing(UBYTE token) { return !token || token == P_ORNEXT || token == P_OREND || token == P_NOTEND || token == P_REPEND; }

static Place after_term(Place token)
{
    UBYTE first = *token++;
    if (first == P_CLASS || first == P_NOTCLASS) {
        while (*token && *token++ != P_CLASS)
            ;
    } else if (first == P_ORSTART || first == P_NOT || first == P_REPBEG) {
        while (*token == P_ORNEXT || !is_closing(*token))
            token = after_term(token);
        token += *token != 0;
    }
    return token;
}

static bool match_letter(Place token, UBYTE letter)
{
    if (*token != P_CLASS && *token != P_NOTCLASS)
        return *token == P_SINGLE || *token == letter;
    bool is_negated = *token++ == P_NOTCLASS;
    for (; *token && *token != P_CLASS; token++) {
        UBYTE first = *token, last = first;
        if (token[1] == '-')
            last = token[2] == P_CLASS ? (token++, 0xFF) : *(token += 2);
        if (letter >= first && letter <= last)
            return !is_negated;
    }
    return is_negated;
}

/* Whether the tokens, up to the end of their choice, match the whole of a stretch of the name. */
static bool match_sequence(Place token, Place name, Place name_end, bool folds_case)
{
    for (; *token != P_ANY && *token != P_ORSTART && *token != P_NOT && *token != P_REPBEG; token = after_term(token), name++) {
        if (is_closing(*token))
            return name == name_end;
        if (name == name_end || !match_letter(token, folds_case ? to_upper(*name) : *name))
            return false;
    }
    Place rest = after_term(token);
    if (*token == P_REPBEG && match_sequence(rest, name, name_end, folds_case))
        return true;
    for (Place split = name_end; split >= name + (*token == P_REPBEG); split--)
        if ((*token == P_ANY || match_choices(token + 1, name, split, folds_case) != (*token == P_NOT)) &&
            match_sequence(*token == P_REPBEG ? token : rest, split, name_end, folds_case))
            return true;
    return false;
}

static bool match_choices(Place token, Place name, Place name_end, bool folds_case)
{
    do {
        if (match_sequence(token, name, name_end, folds_case))
            return true;
        while (!is_closing(*token))
            token = after_term(token);
    } while (*token++ == P_ORNEXT);
    return false;
}

LONG MatchPattern(const char *tokens, const char *name)
{
    return fail(0) - match_choices((Place)tokens, (Place)name, (Place)name + strlen(name), false);
}

LONG MatchPatternNoCase(const char *tokens, const char *name)
{
    return fail(0) - match_choices((Place)tokens, (Place)name, (Place)name + strlen(name), true);
}
