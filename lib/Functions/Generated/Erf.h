// Written by scripts/generate from Erf.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_ERF_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_ERF_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kErfEdge = {"kErfEdge",
    {
        0x1.ap-1,
    },
    {
        0x1.ap-1,
    },
};
inline constexpr Polynomial kErfTail = {"kErfTail",
    // Approximation error below 2^-17.3.
    {
        0x1.06e836p-3,
        -0x1.80d53cp-2,
        0x1.c46a16p-4,
        -0x1.55c0c6p-6,
    },
    // Approximation error below 2^-27.9.
    {
        0x1.06eba8p-3,
        -0x1.81273p-2,
        0x1.ce27fep-4,
        -0x1.b7695ap-6,
        0x1.4d03acp-8,
        -0x1.5503f4p-11,
    },
    // Approximation error below 2^-56.3.
    {
        0x1.06eba8214db69p-3,
        -0x1.812746b037a04p-2,
        0x1.ce2f21a043d72p-4,
        -0x1.b82ce312d660fp-6,
        0x1.565bcd1a4b25dp-8,
        -0x1.c02db634bec41p-11,
        0x1.f9a369886ceecp-14,
        -0x1.f4d767254daf5p-17,
        0x1.ba24088926507p-20,
        -0x1.611a26bfb1baap-23,
        0x1.02957f6f60cf2p-26,
        -0x1.3163c77444b9fp-30,
    },
};
inline constexpr Words kErfLine = {"kErfLine",
    {
        0x1.00009ep0,
        0x1.a07992p-1,
    },
    {
        0x1.000000000007ep0,
        0x1.a07890f6b2c6ep-1,
    },
};
inline constexpr Words kErfEnd = {"kErfEnd",
    {
        0x1p2,
    },
    {
        0x1.8p2,
    },
};
inline constexpr Polynomial kErfExponent = {"kErfExponent",
    // Approximation error below 2^-19.5.
    {
        -0x1.ae0904p1,
        -0x1.2ec3d2p0,
        -0x1.021dd6p-4,
        0x1.13846ap-7,
    },
    // Approximation error below 2^-28.2.
    {
        -0x1.ae1314p1,
        -0x1.2df6aep0,
        -0x1.262898p-4,
        0x1.1cb96p-6,
        -0x1.b71974p-9,
        0x1.cd08b2p-12,
        -0x1.d73c2cp-16,
    },
    // Approximation error below 2^-59.4.
    {
        -0x1.ae141dc79f82bp1,
        -0x1.2df84796a3419p0,
        -0x1.2616f39976cacp-4,
        0x1.1b832cce179b9p-6,
        -0x1.a27532b1fb16ap-9,
        0x1.02673ce026721p-12,
        0x1.e657fb303ce9dp-14,
        -0x1.18c5f8c4c18f5p-14,
        0x1.41c738f650b21p-16,
        -0x1.5a05d477b2a1ap-19,
        -0x1.46f398736e3e6p-21,
        0x1.21f48fe0ce074p-21,
        -0x1.bf1fcc5f2da3dp-23,
        0x1.dd7b1e5c0a953p-25,
        -0x1.78fa99605f1cfp-27,
        0x1.b403043f7d93ep-30,
        -0x1.5e99842bf5f64p-33,
        0x1.5e34969bf9a62p-37,
        -0x1.469522b42cc1fp-42,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_ERF_H
