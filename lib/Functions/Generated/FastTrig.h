// Written by scripts/generate from FastTrig.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_FASTTRIG_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_FASTTRIG_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Polynomial kFastSin = {"kFastSin",
    // Approximation error below 2^-12.8.
    {
        -0x1.5436fap-3,
        0x1.f56e14p-8,
    },
    // Approximation error below 2^-27.1.
    {
        -0x1.55554cp-3,
        0x1.110ed6p-7,
        -0x1.9f6fbap-13,
        0x1.5db2e2p-19,
    },
    // Approximation error below 2^-61.5.
    {
        -0x1.5555555555555p-3,
        0x1.11111111110c9p-7,
        -0x1.a01a01a014eb7p-13,
        0x1.71de3a52aac67p-19,
        -0x1.ae6454d968ce3p-26,
        0x1.6123ce53aa479p-33,
        -0x1.ae43dd5090616p-41,
        0x1.883c30bac11ffp-49,
    },
    // Approximation error below 2^-12.8.
    {
        -0x1.5436fap-3,
        0x1.f56e14p-8,
    },
};
inline constexpr Polynomial kFastSinPi = {"kFastSinPi",
    // Approximation error below 2^-13.1.
    {
        0x1.921492p1,
        -0x1.4954dep2,
        0x1.29cf4p1,
    },
    // Approximation error below 2^-25.0.
    {
        0x1.921fb6p1,
        -0x1.4abbd8p2,
        0x1.466b26p1,
        -0x1.328004p-1,
        0x1.407998p-4,
    },
    // Approximation error below 2^-54.5.
    {
        0x1.921fb54442d18p1,
        -0x1.4abbce625be39p2,
        0x1.466bc67759fccp1,
        -0x1.32d2cce5e66ebp-1,
        0x1.5078346ab756fp-4,
        -0x1.e30741a6ba9a9p-8,
        0x1.e8f023f73b686p-12,
        -0x1.6f0536efcca52p-16,
        0x1.8f9e5a09925a1p-21,
    },
    // Approximation error below 2^-13.1.
    {
        0x1.921492p1,
        -0x1.4954dep2,
        0x1.29cf4p1,
    },
};
inline constexpr Polynomial kQuadrantSin = {"kQuadrantSin",
    // Approximation error below 2^-18.9.
    {
        -0x1.55439ep-3,
        0x1.0b6876p-7,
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
    // Approximation error below 2^-10.7.
    {
        -0x1.4c8482p-3,
    },
};
inline constexpr Polynomial kQuadrantCos = {"kQuadrantCos",
    // Approximation error below 2^-15.9.
    {
        -0x1.ffbf34p-2,
        0x1.4b476ap-5,
    },
    // Approximation error below 2^-24.5.
    {
        -0x1.ffffaep-2,
        0x1.553da4p-5,
        -0x1.6429cp-10,
    },
    // Approximation error below 2^-53.8.
    {
        -0x1.fffffffffff96p-2,
        0x1.555555554f07p-5,
        -0x1.6c16c16407c7dp-10,
        0x1.a019f81aa01cfp-16,
        -0x1.27df455579434p-22,
        0x1.1b8b6b1d34f7ep-29,
    },
    // Approximation error below 2^-15.9.
    {
        -0x1.ffbf34p-2,
        0x1.4b476ap-5,
    },
};
inline constexpr Polynomial kFastTan = {"kFastTan",
    // Approximation error below 2^-14.1.
    {
        0x1.5718c8p-2,
        0x1.e11038p-4,
        0x1.7d019cp-4,
    },
    // Approximation error below 2^-25.5.
    {
        0x1.5554d2p-2,
        0x1.11306ep-3,
        0x1.b52fc2p-5,
        0x1.92df6ap-6,
        0x1.76eaecp-9,
        0x1.38a494p-7,
    },
    // Approximation error below 2^-6.4.
    {
        0x1.adbe3c6e53141p-2,
    },
    // Approximation error below 2^-10.3.
    {
        0x1.47532p-2,
        0x1.95673p-3,
    },
};
inline constexpr Polynomial kTanDenominator = {"kTanDenominator",
    {
        -0x1.99999ap-2,
    },
    {
        -0x1.c71c72p-2,
        0x1.041042p-6,
    },
    {
        -0x1.ddddddddddddep-2,
        0x1.a41a41a41a41ap-6,
        -0x1.45e5d2ba42eap-12,
        0x1.08db48ebe51c7p-21,
    },
    {
        -0x1.99999ap-2,
    },
};
inline constexpr Polynomial kTanNumerator = {"kTanNumerator",
    // Approximation error below 2^-14.0.
    {
        -0x1.100768p-4,
    },
    // Approximation error below 2^-29.1.
    {
        -0x1.c71c78p-4,
        0x1.156ad8p-10,
    },
    // Approximation error below 2^-54.7.
    {
        -0x1.11111111110f6p-3,
        0x1.c01c01c0190eep-9,
        -0x1.29f6b20716ba2p-16,
    },
    // Approximation error below 2^-14.0.
    {
        -0x1.100768p-4,
    },
};
inline constexpr Words kAsinEdge = {"kAsinEdge",
    {
        0x1.3p-1,
    },
    {
        0x1p-1,
    },
};
inline constexpr Polynomial kFastAsin = {"kFastAsin",
    // Approximation error below 2^-12.9.
    {
        0x1.4dcabp-3,
        0x1.af14c6p-4,
    },
    // Approximation error below 2^-24.1.
    {
        0x1.5558e2p-3,
        0x1.3223a8p-4,
        0x1.87a702p-5,
        0x1.ccbc6p-7,
        0x1.d4d49p-5,
    },
    // Approximation error below 2^-55.9.
    {
        0x1.555555555539p-3,
        0x1.333333336e80fp-4,
        0x1.6db6db427a4f9p-5,
        0x1.f1c72c38fb295p-6,
        0x1.6e89f4401af12p-6,
        0x1.1c6be1a66c286p-6,
        0x1.c6fdc1ad0a76dp-7,
        0x1.8ec2fc9502512p-7,
        0x1.abcf5d71aea63p-8,
        0x1.3ff4a924fe512p-6,
        -0x1.09d327898dbebp-6,
        0x1.056d6c4746a55p-5,
    },
    // Approximation error below 2^-12.9.
    {
        0x1.4dcabp-3,
        0x1.af14c6p-4,
    },
};
inline constexpr Polynomial kFastAcos = {"kFastAcos",
    // Approximation error below 2^-14.4.
    {
        0x1.1c54e8p0,
        -0x1.33159ep-3,
        0x1.ad30e2p-5,
        -0x1.af584ep-7,
    },
    // Approximation error below 2^-25.3.
    {
        0x1.1c5832p0,
        -0x1.36c65ap-3,
        0x1.01c39ep-4,
        -0x1.2322f4p-5,
        0x1.684276p-6,
        -0x1.9205d2p-7,
        0x1.3d11cp-8,
        -0x1.e4c9e4p-11,
    },
    // Approximation error below 2^-4.2.
    {
        0x1.0d6dc87ba3bbfp0,
    },
    // Approximation error below 2^-11.3.
    {
        0x1.1c3bb8p0,
        -0x1.245936p-3,
        0x1.0d221ap-5,
    },
};
inline constexpr Words kTanOfEighthPi = {"kTanOfEighthPi",
    {
        0x1.a8279ap-2,
    },
    {
        0x1.a827999fcef32p-2,
    },
};
inline constexpr Polynomial kFastAtan = {"kFastAtan",
    // Approximation error below 2^-14.7.
    {
        -0x1.541a14p-2,
        0x1.7e9874p-3,
        -0x1.816ce6p-4,
        0x1.96fbc8p-6,
    },
    // Approximation error below 2^-23.1.
    {
        -0x1.5552dep-2,
        0x1.99127cp-3,
        -0x1.1f916ap-3,
        0x1.985134p-4,
        -0x1.ed3512p-5,
        0x1.95465p-6,
        -0x1.3c158p-8,
    },
    // Approximation error below 2^-54.6.
    {
        -0x1.5555555555318p-2,
        0x1.999999994974fp-3,
        -0x1.249249057d16dp-3,
        0x1.c71c65cf94607p-4,
        -0x1.745bc32fe349p-4,
        0x1.3afc355b0881bp-4,
        -0x1.10052eccdff74p-4,
        0x1.d254f915531d3p-5,
        -0x1.65182eca1dcb6p-5,
        0x1.5c508c9a9720fp-6,
    },
    // Approximation error below 2^-11.9.
    {
        -0x1.4f7c58p-2,
        0x1.46468ap-3,
        -0x1.7ce62ep-5,
    },
};
inline constexpr Polynomial kSharpAtan = {"kSharpAtan",
    // Approximation error below 2^-14.7.
    {
        -0x1.541a14p-2,
        0x1.7e9874p-3,
        -0x1.816ce6p-4,
        0x1.96fbc8p-6,
    },
    // Approximation error below 2^-25.8.
    {
        -0x1.5554dcp-2,
        0x1.9978eep-3,
        -0x1.230abp-3,
        0x1.b4dfdcp-4,
        -0x1.3553f4p-4,
        0x1.61f756p-5,
        -0x1.0c23fep-6,
        0x1.7ec1c4p-9,
    },
    // Approximation error below 2^-5.7.
    {
        -0x1.d58a47a0bec53p-3,
    },
    // Approximation error below 2^-11.9.
    {
        -0x1.4f7c58p-2,
        0x1.46468ap-3,
        -0x1.7ce62ep-5,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_FASTTRIG_H
