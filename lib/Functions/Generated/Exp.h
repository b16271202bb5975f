// Written by scripts/generate from Exp.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_EXP_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_EXP_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kLn2 = {"kLn2",
    {
        0x1.62e43p-1,
        -0x1.05c61p-29,
    },
    {
        0x1.62e42fefa39efp-1,
        0x1.abc9e3b39803fp-56,
    },
};
inline constexpr Words kLn10 = {"kLn10",
    {
        0x1.26bb1cp1,
        -0x1.12aabap-25,
    },
    {
        0x1.26bb1bbb55516p1,
        -0x1.f48ad494ea3e9p-53,
    },
};
inline constexpr Words kInverseLn2 = {"kInverseLn2",
    {
        0x1.715476p0,
    },
    {
        0x1.71547652b82fep0,
    },
};
inline constexpr Polynomial kExpm1OverR = {"kExpm1OverR",
    // Approximation error below 2^-23.1.
    {
        0x1.fffdfcp-2,
        0x1.5557bp-3,
        0x1.572a3p-5,
        0x1.1061e6p-7,
    },
    // Approximation error below 2^-28.1.
    {
        0x1.fffffap-2,
        0x1.555492p-3,
        0x1.555a26p-5,
        0x1.123988p-7,
        0x1.694cd2p-10,
    },
    // Approximation error below 2^-57.8.
    {
        0x1.000000000000ap-1,
        0x1.55555555554fep-3,
        0x1.55555555506acp-5,
        0x1.1111111126b2ep-7,
        0x1.6c16c1847c94ap-10,
        0x1.a01a012ffa329p-13,
        0x1.a019994c13178p-16,
        0x1.71df18b9a0df3p-19,
        0x1.28ae10fc979b5p-22,
        0x1.ad93720b9f81fp-26,
    },
};
inline constexpr Polynomial kExp2m1OverR = {"kExp2m1OverR",
    // Approximation error below 2^-23.3.
    {
        0x1.62e42ap-1,
        0x1.ebf9bap-3,
        0x1.c6b69ap-5,
        0x1.3ceaf8p-7,
        0x1.5bfd58p-10,
    },
    // Approximation error below 2^-28.0.
    {
        0x1.62e43p-1,
        0x1.ebfbd8p-3,
        0x1.c6af76p-5,
        0x1.3b30ap-7,
        0x1.5f0b82p-10,
        0x1.3fa206p-13,
    },
    // Approximation error below 2^-57.2.
    {
        0x1.62e42fefa39efp-1,
        0x1.ebfbdff82c5a6p-3,
        0x1.c6b08d704a12cp-5,
        0x1.3b2ab6fb9fda6p-7,
        0x1.5d87fe789e96fp-10,
        0x1.4309130f6cbdbp-13,
        0x1.ffcbfc6685ee5p-17,
        0x1.62bfc6596be6ap-20,
        0x1.b52522bc20bcdp-24,
        0x1.e61d4332035bap-28,
        0x1.e9731780488cp-32,
    },
};
inline constexpr Polynomial kExpCubic = {"kExpCubic",
    // Approximation error below 2^-20.0.
    {
        0x1.555748p-3,
        0x1.5685d4p-5,
        0x1.107a6p-7,
    },
    // Approximation error below 2^-30.9.
    {
        0x1.555556p-3,
        0x1.5554f2p-5,
        0x1.11100cp-7,
        0x1.6d4122p-10,
        0x1.a22dc2p-13,
    },
    // Approximation error below 2^-61.4.
    {
        0x1.5555555555559p-3,
        0x1.555555555554ap-5,
        0x1.111111110f651p-7,
        0x1.6c16c16c1c0ccp-10,
        0x1.a01a01b005b55p-13,
        0x1.a01a018731649p-16,
        0x1.71ddf808ef2f5p-19,
        0x1.27e521b844035p-22,
        0x1.af5f387fc2d26p-26,
        0x1.1f044a87728fcp-29,
    },
};
inline constexpr Polynomial kCoshTail = {"kCoshTail",
    // Approximation error below 2^-23.3.
    {
        0x1.fffdcp-2,
        0x1.573c14p-5,
    },
    // Approximation error below 2^-33.2.
    {
        0x1p-1,
        0x1.5554e4p-5,
        0x1.6d5152p-10,
    },
    // Approximation error below 2^-70.0.
    {
        0x1p-1,
        0x1.5555555555558p-5,
        0x1.6c16c16c1500dp-10,
        0x1.a01a01ad75f66p-16,
        0x1.27e4cc29e48b9p-22,
        0x1.1f8bb03c26457p-29,
    },
};
inline constexpr Polynomial kSinhTail = {"kSinhTail",
    // Approximation error below 2^-26.1.
    {
        0x1.5554bp-3,
        0x1.1227ap-7,
    },
    // Approximation error below 2^-34.1.
    {
        0x1.555556p-3,
        0x1.110fe2p-7,
        0x1.a28f3ep-13,
    },
    // Approximation error below 2^-61.6.
    {
        0x1.5555555555559p-3,
        0x1.111111110f652p-7,
        0x1.a01a01b0053f2p-13,
        0x1.71ddf80a06f04p-19,
        0x1.af5f36d446a0ap-26,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_EXP_H
