// Written by scripts/generate from GaussianTail.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_GAUSSIANTAIL_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_GAUSSIANTAIL_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kErfcShape = {"kErfcShape",
    {
        0x1p0,
        0x1p-2,
        0x1.44p3,
        -0x1.01p1,
        0x1.4ep-1,
    },
    {
        0x1p0,
        0x1p-2,
        0x1.b5p4,
        -0x1.01p1,
        0x1.4ep-1,
    },
};
inline constexpr Polynomial kErfcExponent = {"kErfcExponent",
    // Approximation error below 2^-20.5.
    {
        -0x1.3661c8p-7,
        0x1.4c80f2p-6,
        0x1.83aa1p-5,
        -0x1.7f6ccep-5,
        -0x1.3e6722p-7,
        0x1.120944p-7,
        0x1.76668ap-10,
        -0x1.78abaep-10,
    },
    // Approximation error below 2^-27.3.
    {
        -0x1.36652ap-7,
        0x1.4c961cp-6,
        0x1.83d4eap-5,
        -0x1.8029fp-5,
        -0x1.43378ep-7,
        0x1.20dd06p-7,
        0x1.c09p-10,
        -0x1.2b8088p-9,
        -0x1.913efcp-15,
        0x1.09e482p-11,
        -0x1.18d112p-13,
    },
    // Approximation error below 2^-58.2.
    {
        -0x1.3665363ea2b46p-7,
        0x1.4c962a370ae0ap-6,
        0x1.83d61c5241419p-5,
        -0x1.802b39089ac1cp-5,
        -0x1.43821ef9d2032p-7,
        0x1.212cf33f195cfp-7,
        0x1.cd18085ef1997p-10,
        -0x1.337867fc3ebfep-9,
        -0x1.32b3a9597737cp-13,
        0x1.6133a4b2ee0f9p-11,
        -0x1.8927aa96ce78ep-14,
        -0x1.6d8a4fdc060dep-13,
        0x1.2b7cbd0b27239p-14,
        0x1.0a4dd80940b7bp-15,
        -0x1.fa9d5ac5292ecp-16,
        0x1.25a40111500d5p-23,
        0x1.20114f3e83ae8p-17,
        -0x1.8bd482809c42p-19,
        -0x1.603d653aac5f4p-20,
        0x1.519477fb49c57p-20,
        -0x1.02f04669888e2p-23,
        -0x1.1ba6129b4ce01p-22,
        0x1.f2b883bd41a78p-24,
        0x1.19d701f2ed7f7p-26,
        -0x1.7f01de41394f6p-26,
        0x1.99b49bca2657bp-29,
        0x1.6f813f86734d8p-31,
    },
};
inline constexpr Words kNormalShape = {"kNormalShape",
    {
        0x1p-1,
        0x1.8p-3,
        0x1.dp3,
        -0x1.508p1,
        0x1.4p-1,
    },
    {
        0x1p-1,
        0x1.8p-3,
        0x1.36p5,
        -0x1.508p1,
        0x1.4p-1,
    },
};
inline constexpr Polynomial kNormalExponent = {"kNormalExponent",
    // Approximation error below 2^-19.7.
    {
        -0x1.5d400ap-8,
        0x1.4c2accp-6,
        0x1.8358eap-6,
        -0x1.969578p-5,
        -0x1.1266a6p-8,
        0x1.26ef94p-7,
        0x1.d2e61p-15,
        -0x1.3e12ep-10,
    },
    // Approximation error below 2^-28.3.
    {
        -0x1.5d42fap-8,
        0x1.4c5a2cp-6,
        0x1.83783ap-6,
        -0x1.98151p-5,
        -0x1.13528p-8,
        0x1.40c398p-7,
        -0x1.0d527ap-13,
        -0x1.37e4e8p-9,
        0x1.063994p-11,
        0x1.c84522p-12,
        -0x1.b0645p-13,
        0x1.a3b748p-17,
    },
    // Approximation error below 2^-58.5.
    {
        -0x1.5d42fd4bcb9a2p-8,
        0x1.4c5a5712893abp-6,
        0x1.837897cf31899p-6,
        -0x1.98182297ee1e6p-5,
        -0x1.1364e8241cc56p-8,
        0x1.4144e56ef79f1p-7,
        -0x1.0acdfe98768acp-13,
        -0x1.40ce6e743b2d8p-9,
        0x1.13a11bd0071fep-11,
        0x1.2a0d0d6944a2dp-11,
        -0x1.414a9e0a5a9aap-12,
        -0x1.4b653eb712f7ap-14,
        0x1.ef0fba37f7823p-14,
        -0x1.142e004dd55a2p-16,
        -0x1.f58121ef9b82dp-16,
        0x1.1255f42dea072p-16,
        0x1.4631d7d7f0e74p-19,
        -0x1.864dd4e456fbap-18,
        0x1.e1f9d26296761p-20,
        0x1.ccbbd2d1471a2p-21,
        -0x1.e475e4d92a6c6p-21,
        0x1.7e0df82545092p-23,
        0x1.66b5b7f7fa784p-23,
        -0x1.e8ef1ee9da6c4p-24,
        0x1.13c4fb5f6fa5fp-28,
        0x1.3a49ea13d6e86p-26,
        -0x1.5aa19dd448407p-28,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_GAUSSIANTAIL_H
