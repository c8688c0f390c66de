/* mathieeesingbas.library: IEEE 754 in single precision, rounded to the nearest. */
#include "rom.h"

#define SIGN 0x80000000ul
enum { INFINITE = 0x7F800000, NOT_A_NUMBER = 0x7FC00000, ONE = 0x3F800000, BIAS = 127, SPARE_BITS = 7 };

/* The value is mantissa × 2^(exponent - BIAS - 30). */
struct Parts { ULONG mantissa; LONG exponent; };

static inline ULONG magnitude(ULONG x) { return x & ~SIGN; }
static inline bool is_nan(ULONG x) { return magnitude(x) > INFINITE; }

/* What is shifted out is remembered in the lowest bit. */
static ULONG shift_down(ULONG bits, LONG count) { return count > 31 ? bits != 0 : bits >> count | (bits >> count << count != bits); }

static struct Parts unpack(ULONG x)
{
    LONG exponent = magnitude(x) >> 23;
    struct Parts parts = {((x & 0x7FFFFF) | (exponent ? 0x800000 : 0)) << SPARE_BITS, exponent ?: 1};
    while (parts.mantissa && parts.mantissa < 1ul << 30)
        parts.mantissa *= 2, parts.exponent--;
    return parts;
}

static ULONG pack(ULONG sign, ULONG mantissa, LONG exponent)
{
    if (!mantissa)
        return sign;
    if (mantissa & SIGN)
        mantissa = shift_down(mantissa, 1), exponent++;
    while (mantissa < 1ul << 30)
        mantissa *= 2, exponent--;
    if (exponent < 1)
        mantissa = shift_down(mantissa, 1 - exponent), exponent = 1;
    mantissa = (mantissa + 63 + (mantissa >> SPARE_BITS & 1)) >> SPARE_BITS;
    return sign | (exponent > 254 ? INFINITE : ((exponent - 1) << 23) + mantissa);
}

static ULONG IEEESPFlt(LONG number) { return pack(number & SIGN, number < 0 ? -(ULONG)number : number, BIAS + 30); }
static ULONG IEEESPAbs(ULONG x) { return magnitude(x); }
static ULONG IEEESPNeg(ULONG x) { return x ^ SIGN; }

static LONG IEEESPFix(ULONG x)
{
    struct Parts parts = unpack(x);
    if (parts.exponent > BIAS + 30)
        return x & SIGN ?: ~SIGN;
    ULONG whole = parts.exponent < BIAS ? 0 : parts.mantissa >> (BIAS + 30 - parts.exponent);
    return x & SIGN ? -whole : whole;
}

static LONG IEEESPCmp(ULONG a, ULONG b)
{
    LONG x = a & SIGN ? -magnitude(a) : a, y = b & SIGN ? -magnitude(b) : b;
    return (x > y) - (x < y);
}

static LONG IEEESPTst(ULONG x) { return IEEESPCmp(x, 0); }

static ULONG IEEESPAdd(ULONG a, ULONG b)
{
    if (magnitude(a) < magnitude(b))
        return IEEESPAdd(b, a);
    if (magnitude(a) >= INFINITE)
        return (a ^ b) == SIGN ? NOT_A_NUMBER : a;
    if ((a ^ b) == SIGN || !magnitude(b))
        return (a ^ b) == SIGN ? 0 : a;
    struct Parts x = unpack(a), y = unpack(b);
    ULONG less = shift_down(y.mantissa, x.exponent - y.exponent);
    return pack(a & SIGN, (a ^ b) & SIGN ? x.mantissa - less : x.mantissa + less, x.exponent);
}

static ULONG IEEESPSub(ULONG a, ULONG b) { return IEEESPAdd(a, b ^ SIGN); }

static ULONG IEEESPMul(ULONG a, ULONG b)
{
    if (magnitude(a) >= INFINITE || magnitude(b) >= INFINITE)
        return is_nan(a) || is_nan(b) || !magnitude(a) || !magnitude(b) ? NOT_A_NUMBER : ((a ^ b) & SIGN) | INFINITE;
    struct Parts x = unpack(a), y = unpack(b);
    ULONG p = x.mantissa >> SPARE_BITS, q = y.mantissa >> SPARE_BITS, low = umul16(p, q);
    ULONG high = (umul16(p >> 16, q >> 16) << 16) + umul16(p >> 16, q) + umul16(p, q >> 16) + (low >> 16);
    return pack((a ^ b) & SIGN, high | ((UWORD)low != 0), x.exponent + y.exponent - BIAS);
}

static ULONG IEEESPDiv(ULONG a, ULONG b)
{
    ULONG sign = (a ^ b) & SIGN, quotient = 0;
    if (is_nan(a) || is_nan(b) || (magnitude(a) == magnitude(b) && (!magnitude(a) || magnitude(a) == INFINITE)))
        return NOT_A_NUMBER;
    if (magnitude(a) == INFINITE || !magnitude(b) || magnitude(b) == INFINITE)
        return sign | (magnitude(b) == INFINITE ? 0 : INFINITE);
    struct Parts x = unpack(a), y = unpack(b);
    for (WORD i = 0; i < 28; i++, x.mantissa *= 2) {
        quotient *= 2;
        if (x.mantissa >= y.mantissa)
            x.mantissa -= y.mantissa, quotient++;
    }
    return pack(sign, quotient << 3 | (x.mantissa != 0), x.exponent - y.exponent + BIAS);
}

static ULONG IEEESPFloor(ULONG x)
{
    if (!magnitude(x) || magnitude(x) >> 23 >= BIAS + 23)
        return x;
    ULONG whole = IEEESPFlt(IEEESPFix(x));
    return x & SIGN && whole != x ? IEEESPSub(whole, ONE) : whole;
}

static ULONG IEEESPCeil(ULONG x) { return IEEESPFloor(x ^ SIGN) ^ SIGN; }

#define FUNCTIONS(X)                                                                                                    \
    X(-30, IEEESPFix) X(-36, IEEESPFlt) X(-42, IEEESPCmp) X(-48, IEEESPTst) X(-54, IEEESPAbs) X(-60, IEEESPNeg)         \
    X(-66, IEEESPAdd) X(-72, IEEESPSub) X(-78, IEEESPMul) X(-84, IEEESPDiv) X(-90, IEEESPFloor) X(-96, IEEESPCeil)
#define THUNK(offset, name) ENTRY(ULONG, name##_entry, name, d0, d1)
#define VECTOR(offset, name) {offset, name##_entry},
FUNCTIONS(THUNK)
static const struct Vector vectors[] = {FUNCTIONS(VECTOR) {0}};
LIBRARY(MathIeeeSingBasBase, "mathieeesingbas.library", 4, RTF_ON_DEMAND, -120, struct Library, vectors, NULL)
