// Written by scripts/generate from Derivatives.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_DERIVATIVES_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_DERIVATIVES_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kTwoOverRootPi = {"kTwoOverRootPi",
    {
        0x1.20dd76p0,
        -0x1.f7ac92p-25,
    },
    {
        0x1.20dd750429b6dp0,
        0x1.1ae3a914fed8p-56,
    },
};
inline constexpr Words kSiluZero = {"kSiluZero",
    {
        0x1.474974p0,
        -0x1.bdf6fap-27,
        -0x1.03945ap-53,
    },
    {
        0x1.474973c84120bp0,
        0x1.f8d74bc9ac154p-54,
        0x1.44a50180ba78p-108,
    },
};
inline constexpr Words kSiluCrossing = {"kSiluCrossing",
    {
        -0x1.474974p0,
        0x1.bdf6fap-27,
    },
    {
        -0x1.474973c84120bp0,
        -0x1.f8d74bc9ac154p-54,
    },
};
inline constexpr Words kSiluReach = {"kSiluReach",
    {
        0x1p-2,
    },
    {
        0x1p-2,
    },
};
inline constexpr Polynomial kSiluCurve = {"kSiluCurve",
    // Approximation error below 2^-19.0.
    {
        0x1.1d25a4p-3,
        -0x1.7d17bp-5,
        0x1.7d148ap-7,
    },
    // Approximation error below 2^-28.8.
    {
        0x1.1d25dp-3,
        -0x1.7c3244p-5,
        0x1.7c3248p-7,
        -0x1.30b9dcp-9,
        0x1.963264p-12,
    },
    // Approximation error below 2^-55.4.
    {
        0x1.1d25cf210482ep-3,
        -0x1.7c3269815b36fp-5,
        0x1.7c3269815b4f3p-7,
        -0x1.302854694357ep-9,
        0x1.958b1b3572f8bp-12,
        -0x1.cf7a4ebcd3599p-15,
        0x1.cf7a5bce55c68p-18,
        -0x1.9c8276b12936bp-21,
        0x1.49e28e8acf95p-24,
    },
};
inline constexpr Words kQuickGeluZero = {"kQuickGeluZero",
    {
        0x1.80974ap-1,
        0x1.8af8f8p-27,
        -0x1.6c4b22p-53,
    },
    {
        0x1.80974a62be3dfp-1,
        -0x1.b12c858d26bfp-55,
        0x1.b187332104db7p-112,
    },
};
inline constexpr Words kQuickGeluCrossing = {"kQuickGeluCrossing",
    {
        -0x1.16856cp1,
        0x1.04c45ap-24,
    },
    {
        -0x1.16856b7d9dd2ep1,
        -0x1.0f76a03909bfep-54,
    },
};
inline constexpr Words kQuickGeluReach = {"kQuickGeluReach",
    {
        0x1.4p-3,
    },
    {
        0x1.4p-3,
    },
};
inline constexpr Polynomial kQuickGeluCurve = {"kQuickGeluCurve",
    // Approximation error below 2^-18.7.
    {
        0x1.9d01ep-2,
        -0x1.d5e112p-3,
        0x1.8fc93ap-4,
    },
    // Approximation error below 2^-29.5.
    {
        0x1.9d022cp-2,
        -0x1.d4a046p-3,
        0x1.8ecd0ep-4,
        -0x1.101466p-5,
        0x1.349192p-7,
    },
    // Approximation error below 2^-59.4.
    {
        0x1.9d022c3593c0ap-2,
        -0x1.d4a080ab625bep-3,
        0x1.8ecd321b10291p-4,
        -0x1.0f810c32c8abbp-5,
        0x1.34110f8e69f55p-7,
        -0x1.2b9de79f3ec33p-9,
        0x1.fdf2852738a7bp-12,
        -0x1.81bf46240d30dp-14,
        0x1.06f887bc13b55p-16,
        -0x1.454aa175c343fp-19,
    },
};
inline constexpr Words kGeluTanhZero = {"kGeluTanhZero",
    {
        0x1.8142ap-1,
        -0x1.85a06cp-27,
        -0x1.a9ea48p-52,
    },
    {
        0x1.81429f9e97e4dp-1,
        -0x1.4f523ed77dbdcp-55,
        0x1.a649fca8ac0e5p-109,
    },
};
inline constexpr Words kGeluTanhCrossing = {"kGeluTanhCrossing",
    {
        -0x1.3af6cep1,
        0x1.f53b62p-24,
    },
    {
        -0x1.3af6cd05624f6p1,
        -0x1.3d9262739585fp-53,
    },
};
inline constexpr Words kGeluTanhReach = {"kGeluTanhReach",
    {
        0x1.4p-3,
    },
    {
        0x1.4p-3,
    },
};
inline constexpr Polynomial kGeluTanhCurve = {"kGeluTanhCurve",
    // Approximation error below 2^-19.0.
    {
        -0x1.993e54p-4,
        -0x1.9aa28cp-2,
        0x1.385e5ap-4,
    },
    // Approximation error below 2^-29.0.
    {
        -0x1.993cd4p-4,
        -0x1.9a0ec6p-2,
        0x1.37205ap-4,
        -0x1.f557f4p-6,
        0x1.737412p-7,
    },
    // Approximation error below 2^-56.6.
    {
        -0x1.993cd34bf4f01p-4,
        -0x1.9a0ef5cdf30cfp-2,
        0x1.3720c65c8cf09p-4,
        -0x1.f37b831f910a3p-6,
        0x1.721f47009cd53p-7,
        -0x1.e3b483ba9945ap-9,
        0x1.2e3b747607d54p-10,
        -0x1.75d3da09ab969p-12,
        0x1.b243b99b080ddp-14,
        -0x1.d905f7613d3d9p-16,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_DERIVATIVES_H
