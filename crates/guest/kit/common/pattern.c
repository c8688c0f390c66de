/* Pattern matching. A pattern is a choice of sequences of terms, and each function here decides
 * whether one stretch of the pattern matches the whole of one stretch of the name. */
#include "files.h"

typedef const char *Place;
static bool match_choice(Place pattern, Place pattern_end, Place name, Place name_end);

static Place end_of_term(Place pattern, Place end)
{
    char first = *pattern++;
    if (pattern == end)
        return end;
    if (first == '#' || first == '~')
        return end_of_term(pattern, end);
    if (first == '(' || first == '[') {
        while (pattern < end && *pattern != (first == '(' ? ')' : ']'))
            pattern = first == '(' ? end_of_term(pattern, end) : pattern + 1;
        return pattern + (pattern < end);
    }
    return pattern + (first == '\'');
}

static bool is_in_class(Place class, Place end, UBYTE letter)
{
    bool negated = *class == '~';
    for (class += negated; class < end; class++) {
        UBYTE first = to_upper(*class), last = first;
        if (class + 2 < end && class[1] == '-')
            last = to_upper(*(class += 2));
        if (letter >= first && letter <= last)
            return !negated;
    }
    return negated;
}

static bool match_term(Place term, Place term_end, Place name, Place name_end)
{
    bool single = name_end == name + 1, alone = term_end == term + 1;
    if (*term == '*' || *term == '%')
        return *term == '*' || name == name_end;
    if (alone || *term == '\'')
        return single && (*term == '?' || to_upper(term_end[-1]) == to_upper(*name));
    if (*term == '(')
        return match_choice(term + 1, term_end - 1, name, name_end);
    if (*term == '[')
        return single && is_in_class(term + 1, term_end - 1, to_upper(*name));
    if (*term == '~')
        return !match_term(term + 1, term_end, name, name_end);
    if (name == name_end || term[1] == '?')
        return true;
    for (Place split = name + 1; split <= name_end; split++)
        if (match_term(term + 1, term_end, name, split) && match_term(term, term_end, split, name_end))
            return true;
    return false;
}

static bool match_sequence(Place pattern, Place pattern_end, Place name, Place name_end)
{
    for (; pattern < pattern_end && !strchr("#~(*%", *pattern); name++) {
        Place next = end_of_term(pattern, pattern_end);
        if (name == name_end || !match_term(pattern, next, name, name + 1))
            return false;
        pattern = next;
    }
    if (pattern == pattern_end)
        return name == name_end;
    Place rest = end_of_term(pattern, pattern_end);
    for (Place split = name_end; split >= name; split--)
        if (match_sequence(rest, pattern_end, split, name_end) && match_term(pattern, rest, name, split))
            return true;
    return false;
}

static bool match_choice(Place pattern, Place pattern_end, Place name, Place name_end)
{
    for (Place bar = pattern;; pattern = ++bar) {
        while (bar < pattern_end && *bar != '|')
            bar = end_of_term(bar, pattern_end);
        if (match_sequence(pattern, bar, name, name_end))
            return true;
        if (bar == pattern_end)
            return false;
    }
}

bool matches(const char *pattern, const char *name)
{
    return match_choice(pattern, pattern + strlen(pattern), name, name + strlen(name));
}

bool is_pattern(const char *text)
{
    for (; *text; text++)
        if (strchr("?#(|~[*", *text))
            return true;
    return false;
}
