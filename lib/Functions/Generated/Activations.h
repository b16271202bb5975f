// Written by scripts/generate from Activations.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_ACTIVATIONS_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_ACTIVATIONS_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kQuickGeluSlope = {"kQuickGeluSlope",
    {
        0x1.b3b646p0,
        -0x1.78d4fep-26,
    },
    {
        0x1.b3b645a1cac08p0,
        0x1.89374bc6a7efap-55,
    },
};
inline constexpr Words kGeluTanhLinear = {"kGeluTanhLinear",
    {
        0x1.988454p0,
        -0x1.857936p-25,
    },
    {
        0x1.9884533d43651p0,
        -0x1.cbc0d30ebfd15p-54,
    },
};
inline constexpr Words kGeluTanhCubic = {"kGeluTanhCubic",
    {
        0x1.2444f2p-4,
        0x1.49b16ap-29,
    },
    {
        0x1.2444f2a4d8b4bp-4,
        -0x1.6c843a29d1c7p-61,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_ACTIVATIONS_H
