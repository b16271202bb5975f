// Written by scripts/generate from Roots.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_ROOTS_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_ROOTS_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kReciprocalSeed = {"kReciprocalSeed",
    {
        0x1.e62386p126,
    },
    {
        0x1.e6238502484bap1022,
    },
};
inline constexpr Words kCentredTwo = {"kCentredTwo",
    {
        0x1.0029ccp1,
    },
    {
    },
};
inline constexpr Words kReciprocalParabola = {"kReciprocalParabola",
    {
        0x1.804056p0,
        0x1.7f7f5ep-1,
    },
    {
    },
};
inline constexpr Polynomial kRsqrtCorrection = {"kRsqrtCorrection",
    // Approximation error below 2^-15.9.
    {
        0x1.0d1b5p1,
        -0x1.c2d2bcp0,
        0x1.5390aep-1,
    },
    // Approximation error below 2^-21.2.
    {
        0x1.39f4ap1,
        -0x1.8a8c36p1,
        0x1.2952fep1,
        -0x1.63713p-1,
    },
    {},
};
inline constexpr Polynomial kCbrtCorrection = {"kCbrtCorrection",
    // Approximation error below 2^-12.1.
    {
        0x1.06bba2p1,
        -0x1.740b76p0,
        0x1.9a1c38p-2,
    },
    // Approximation error below 2^-16.3.
    {
        0x1.411abep1,
        -0x1.555982p1,
        0x1.79144cp0,
        -0x1.425dcep-2,
    },
    // Approximation error below 2^-32.9.
    {
        0x1.0251b641def06p2,
        -0x1.40b5b30e58d0ap3,
        0x1.0a5adaebc8d6dp4,
        -0x1.1db739a710678p4,
        0x1.8cec73ccd072ep3,
        -0x1.5a6a55e7b0163p2,
        0x1.5a5e216ba9b65p0,
        -0x1.2f5de89fafdbbp-3,
    },
};
inline constexpr Polynomial kInverseCbrtCorrection = {"kInverseCbrtCorrection",
    // Approximation error below 2^-13.6.
    {
        0x1.7ec2d2p0,
        -0x1.5310a2p-1,
        0x1.560734p-3,
    },
    // Approximation error below 2^-18.0.
    {
        0x1.a945c2p0,
        -0x1.1abc5cp0,
        0x1.1dbe3cp-1,
        -0x1.d68bbcp-4,
    },
    // Approximation error below 2^-34.8.
    {
        0x1.0fb1fa94ffdb7p1,
        -0x1.a5c67026ecf99p1,
        0x1.405d689188288p2,
        -0x1.4addc374ad07bp2,
        0x1.c224a2239cc44p1,
        -0x1.83b84de1067afp0,
        0x1.802ef68d4d566p-2,
        -0x1.4e4bab257ef0cp-5,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_ROOTS_H
