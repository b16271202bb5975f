// Written by scripts/generate from FastLog.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_FASTLOG_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_FASTLOG_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Polynomial kFastLog1p = {"kFastLog1p",
    // Approximation error below 2^-14.0.
    {
        -0x1.ff865ap-2,
        0x1.57c3a2p-2,
        -0x1.14645ep-2,
        0x1.6d6008p-3,
    },
    // Approximation error below 2^-24.9.
    {
        -0x1.fffffap-2,
        0x1.5556f2p-2,
        -0x1.0004bp-2,
        0x1.98d336p-3,
        -0x1.535a3cp-3,
        0x1.317e22p-3,
        -0x1.251406p-3,
        0x1.660ee2p-4,
    },
    // Approximation error below 2^-4.7.
    {
        -0x1.e2b7dddfefa66p-2,
    },
    // Approximation error below 2^-11.0.
    {
        -0x1.00f0eap-1,
        0x1.6735f8p-2,
        -0x1.cd0ab8p-3,
    },
};
inline constexpr Polynomial kFastAtanh = {"kFastAtanh",
    // Approximation error below 2^-15.0.
    {
        0x1.5a6c5p-1,
    },
    // Approximation error below 2^-30.2.
    {
        0x1.55557ap-1,
        0x1.995ed6p-2,
        0x1.31e096p-2,
    },
    // Approximation error below 2^-59.4.
    {
        0x1.5555555555592p-1,
        0x1.999999997ff2bp-2,
        0x1.24924941e082ap-2,
        0x1.c71c521481016p-3,
        0x1.74663d045f9e1p-3,
        0x1.39a1e2d9e1db5p-3,
        0x1.2f041b9b27db2p-3,
    },
    // Approximation error below 2^-15.0.
    {
        0x1.5a6c5p-1,
    },
};
inline constexpr Polynomial kWideAtanh = {"kWideAtanh",
    // Approximation error below 2^-16.7.
    {
        0x1.54711p-1,
        0x1.cbbbf2p-2,
    },
    // Approximation error below 2^-27.7.
    {
        0x1.555502p-1,
        0x1.99d1cap-2,
        0x1.1ec06cp-2,
        0x1.1ec932p-2,
    },
    // Approximation error below 2^-59.4.
    {
        0x1.5555555555535p-1,
        0x1.99999999a0728p-2,
        0x1.249249208e61cp-2,
        0x1.c71c741b2e753p-3,
        0x1.745cb434a923p-3,
        0x1.3b1dd687968efp-3,
        0x1.10680ba90ab1fp-3,
        0x1.efd39d29489d1p-4,
        0x1.55c6bb8a6b9fdp-4,
        0x1.5c63d090d94ap-3,
    },
    // Approximation error below 2^-11.0.
    {
        0x1.699adep-1,
    },
};
inline constexpr Polynomial kFastCbrt = {"kFastCbrt",
    // Approximation error below 2^-16.7.
    {
        -0x1.55549p-1,
        0x1.1e89cep-1,
        -0x1.fe605ep-2,
    },
    // Approximation error below 2^-25.5.
    {
        -0x1.555556p-1,
        0x1.1c6f1ap-1,
        -0x1.f9a68ap-2,
        0x1.d5c314p-2,
        -0x1.b73abap-2,
    },
    // Approximation error below 2^-7.3.
    {
        -0x1.560528b816999p-1,
    },
    // Approximation error below 2^-12.7.
    {
        -0x1.57642p-1,
        0x1.1e8192p-1,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_FASTLOG_H
