/* Calls into Amiga libraries, which take their base in A6 and their arguments in registers.
 *
 * CALL(offset, result, Name, (type, register)...) defines an inline function Name that calls the
 * library whose base BASE names. A library may change D0, D1, A0 and A1, and answers in D0.
 * Each argument is widened to a long word, as its type says.
 */
#pragma once

#define EACH_0(f)
#define EACH_1(f, a) f a
#define EACH_2(f, a, ...) f a EACH_1(f, __VA_ARGS__)
#define EACH_3(f, a, ...) f a EACH_2(f, __VA_ARGS__)
#define EACH_4(f, a, ...) f a EACH_3(f, __VA_ARGS__)
#define EACH_5(f, a, ...) f a EACH_4(f, __VA_ARGS__)
#define EACH_6(f, a, ...) f a EACH_5(f, __VA_ARGS__)
#define EACH_7(f, a, ...) f a EACH_6(f, __VA_ARGS__)
#define EACH_8(f, a, ...) f a EACH_7(f, __VA_ARGS__)
#define EACH_9(f, a, ...) f a EACH_8(f, __VA_ARGS__)
#define EACH_10(f, a, ...) f a EACH_9(f, __VA_ARGS__)
#define EACH_11(f, a, ...) f a EACH_10(f, __VA_ARGS__)
#define EACH_PICK(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, n, ...) EACH_##n
#define EACH(f, ...) \
    EACH_PICK(f, ##__VA_ARGS__, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(f, ##__VA_ARGS__)

#define WITHOUT_FIRST(...) WITHOUT_FIRST_(__VA_ARGS__)
#define WITHOUT_FIRST_(first, ...) __VA_ARGS__
#define CALL_PARAMETER(type, reg) , type reg
#define CALL_LOAD(type, reg) register long in_##reg __asm__(#reg) = (long)reg;
#define CALL_OPERAND(type, reg) , "r"(in_##reg)
#define CALL_PARAMETERS(...) (WITHOUT_FIRST(EACH(CALL_PARAMETER, ##__VA_ARGS__)))

/* `code` makes the call, with `base` for its operand 4. */
#define INLINE_CALL(code, base, result, name, ...)                                              \
    static inline __attribute__((always_inline)) result name CALL_PARAMETERS(__VA_ARGS__)       \
    {                                                                                           \
        EACH(CALL_LOAD, ##__VA_ARGS__)                                                          \
        register long out_d0 __asm__("d0"), out_d1 __asm__("d1");                               \
        register long out_a0 __asm__("a0"), out_a1 __asm__("a1");                               \
        __asm__ volatile(code                                                                   \
                         : "=r"(out_d0), "=r"(out_d1), "=r"(out_a0), "=r"(out_a1)               \
                         : base EACH(CALL_OPERAND, ##__VA_ARGS__)                               \
                         : "cc", "memory");                                                     \
        return (result)out_d0;                                                                  \
    }

/* A6 is saved around the call, because GCC may take it for a frame pointer without a word. */
#define CALL_WITH_BASE(base, offset, ...)                                                    \
    INLINE_CALL("move.l %%a6, -(%%sp)\n\tmove.l %4, %%a6\n\tjsr " #offset "(%%a6)\n\t"       \
                "move.l (%%sp)+, %%a6", "r"(base), __VA_ARGS__)

#ifdef IN_ROM
#include "rom_call.h"
#else
#define CALL(...) CALL_WITH_BASE(BASE, __VA_ARGS__)
#endif
