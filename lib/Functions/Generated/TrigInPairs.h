// Written by scripts/generate from TrigInPairs.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_TRIGINPAIRS_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_TRIGINPAIRS_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Polynomial kSineTerms = {"kSineTerms",
    {
        0x1.ea4828p-1,
        -0x1.4c9d2ep-3,
        0x1.0c1628p-7,
        -0x1.9a42fp-13,
    },
    {
        0x1.ea4828p-1,
        -0x1.4c9d2ep-3,
        0x1.0c12fp-7,
        -0x1.9a2f8ep-13,
        0x1.6d9d62p-19,
    },
    {
        0x1.ea4827ebfdb3p-1,
        -0x1.4c9d2d6d2fa7ep-3,
        0x1.0c12ef7d4ea3p-7,
        -0x1.9a2d35f230ffcp-13,
        0x1.6d8e1bf775317p-19,
        -0x1.aa247caf09048p-26,
        0x1.5e1ed951151c6p-33,
        -0x1.ab4970d5d7dd9p-41,
    },
};
inline constexpr Polynomial kSineLows = {"kSineLows",
    {
        -0x1.3879a4p-27,
        0x1.df0b86p-28,
    },
    {
        -0x1.40125ep-29,
        0x1.303568p-28,
    },
    {
        0x1.19276d414c336p-55,
        0x1.f24b984408f95p-57,
    },
};
inline constexpr Words kSineLayout = {"kSineLayout",
    {
        0x1.08p-2,
        0,
    },
    {
        0x1.08p-2,
        0,
    },
};
inline constexpr Curve kSine = {kSineTerms, kSineLows, kSineLayout};
inline constexpr Polynomial kCosineTerms = {"kCosineTerms",
    {
        0x1.bf67e4p-1,
        -0x1.ea4826p-2,
        0x1.4ca468p-5,
        -0x1.65878cp-10,
    },
    {
        0x1.bf67e6p-1,
        -0x1.ea4828p-2,
        0x1.4c9d2ep-5,
        -0x1.6571ccp-10,
        0x1.9a4276p-16,
    },
    {
        0x1.bf67e510ea8e6p-1,
        -0x1.ea4827ebfdb3p-2,
        0x1.4c9d2d6d2fa82p-5,
        -0x1.656e94a713887p-10,
        0x1.9a2d35f1dc34dp-16,
        -0x1.2471aff468d5fp-22,
        0x1.1c18cb7cdff29p-29,
        -0x1.902e8401562bfp-37,
    },
};
inline constexpr Polynomial kCosineLows = {"kCosineLows",
    {
        -0x1.f17p-26,
        -0x1.1a4c72p-28,
    },
    {
        -0x1.de1172p-26,
        0x1.886f4ap-29,
    },
    {
        0x1.803a4332f0989p-57,
        -0x1.15224c5b2ba0dp-56,
    },
};
inline constexpr Words kCosineLayout = {"kCosineLayout",
    {
        0x1.08p-2,
        0,
    },
    {
        0x1.08p-2,
        0,
    },
};
inline constexpr Curve kCosine = {kCosineTerms, kCosineLows, kCosineLayout};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_TRIGINPAIRS_H
