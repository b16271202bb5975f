// Written by scripts/generate from Trig.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_TRIG_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_TRIG_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kHalfPi = {"kHalfPi",
    {
        0x1.921fb6p0,
        -0x1.777a5cp-25,
        -0x1.ee59dap-50,
    },
    {
        0x1.921fb54442d18p0,
        0x1.1a62633145c07p-54,
        -0x1.f1976b7ed8fbcp-110,
    },
};
inline constexpr Words kTwoOverPi = {"kTwoOverPi",
    {
        0x1.45f306p-1,
    },
    {
        0x1.45f306dc9c883p-1,
    },
};
inline constexpr Polynomial kSinTail = {"kSinTail",
    // Approximation error below 2^-27.8.
    {
        -0x1.555544p-3,
        0x1.1106dp-7,
        -0x1.99214p-13,
    },
    // Approximation error below 2^-27.8.
    {
        -0x1.555544p-3,
        0x1.1106dp-7,
        -0x1.99214p-13,
    },
    // Approximation error below 2^-57.8.
    {
        -0x1.5555555555548p-3,
        0x1.111111110f76p-7,
        -0x1.a01a019bf2b7ap-13,
        0x1.71de355fa46d5p-19,
        -0x1.ae5e54ffce7d4p-26,
        0x1.5d8e6226d3873p-33,
    },
};
inline constexpr Polynomial kCosTail = {"kCosTail",
    // Approximation error below 2^-23.4.
    {
        0x1.55493ap-5,
        -0x1.65b1b8p-10,
    },
    // Approximation error below 2^-32.8.
    {
        0x1.55554ap-5,
        -0x1.6c0c1ap-10,
        0x1.99e142p-16,
    },
    // Approximation error below 2^-63.9.
    {
        0x1.555555555554bp-5,
        -0x1.6c16c16c15018p-10,
        0x1.a01a019c8f942p-16,
        -0x1.27e4f7f1ee40dp-22,
        0x1.1ee9dc126f59fp-29,
        -0x1.8fa6a86831e75p-37,
    },
};
inline constexpr Polynomial kTanTail = {"kTanTail",
    // Approximation error below 2^-22.7.
    {
        0x1.555a28p-2,
        0x1.0fa594p-3,
        0x1.f600b6p-5,
    },
    // Approximation error below 2^-28.6.
    {
        0x1.555536p-2,
        0x1.111fe6p-3,
        0x1.b5c6d8p-5,
        0x1.a4f9eep-6,
    },
    // Approximation error below 2^-58.7.
    {
        0x1.5555555555574p-2,
        0x1.111111110d2e8p-3,
        0x1.ba1ba1bf864d9p-5,
        0x1.664f46a99b973p-6,
        0x1.226e907b178cep-7,
        0x1.d6beb30897e62p-9,
        0x1.7f22f3c2b3874p-10,
        0x1.25246417ec3a2p-11,
        0x1.58b1647086c19p-12,
    },
};
inline constexpr std::array<uint64_t, 8> kSingleTurnBits = {
    0U,
    683565275U,
    2475754826U,
    2131351028U,
    2102212464U,
    920167782U,
    1326507024U,
    2140428522U,
};
inline constexpr std::array<uint64_t, 22> kDoubleTurnBits = {
    0U,
    2935890503282001226U,
    9154082963658192752U,
    3952090531849364496U,
    9193070505571053912U,
    7910884519577875640U,
    113236205062349959U,
    4577762542105553359U,
    13411875259589513505U,
    4208363204685324176U,
    5648769086999809661U,
    2819561105158720014U,
    14410997638931506691U,
    18143811452576897863U,
    15802462262049030765U,
    15263138777117751947U,
    6722166367014452318U,
    14934444879404901562U,
    11168601535743743810U,
    1549462648408431338U,
    18173131739658784135U,
    7672133033305671362U,
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_TRIG_H
