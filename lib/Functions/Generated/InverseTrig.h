// Written by scripts/generate from InverseTrig.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_INVERSETRIG_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_INVERSETRIG_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kQuarterPi = {"kQuarterPi",
    {
        0x1.921fb8p-1,
        -0x1.5dde98p-24,
    },
    {
        0x1.921fb54442d18p-1,
        0x1.1a62633145c07p-55,
    },
};
inline constexpr Polynomial kAsinTail = {"kAsinTail",
    // Approximation error below 2^-19.1.
    {
        0x1.559be6p-3,
        0x1.268068p-4,
        0x1.06956p-4,
    },
    // Approximation error below 2^-27.6.
    {
        0x1.5555c8p-3,
        0x1.330206p-4,
        0x1.747b72p-5,
        0x1.8c415ap-6,
        0x1.5959aap-5,
    },
    // Approximation error below 2^-59.8.
    {
        0x1.5555555555577p-3,
        0x1.333333332e133p-4,
        0x1.6db6db721247bp-5,
        0x1.f1c71a95002fbp-6,
        0x1.6e8bdedebf9e1p-6,
        0x1.1c49f077d5b5ap-6,
        0x1.ca1f8af1f1d9ap-7,
        0x1.75859dacf6aedp-7,
        0x1.613c1e6f4a2fp-7,
        0x1.e5fbe8857f6f5p-9,
        0x1.639a895132223p-6,
        -0x1.57fad0e39eaf7p-6,
        0x1.0b45e9f8e6b15p-5,
    },
};
inline constexpr Polynomial kAtanTail = {"kAtanTail",
    // Approximation error below 2^-23.0.
    {
        -0x1.55516ep-2,
        0x1.985f5ep-3,
        -0x1.14e194p-3,
        0x1.202e44p-4,
    },
    // Approximation error below 2^-27.4.
    {
        -0x1.555512p-2,
        0x1.997b1ep-3,
        -0x1.224ba2p-3,
        0x1.a01416p-4,
        -0x1.a43b3p-5,
    },
    // Approximation error below 2^-57.7.
    {
        -0x1.5555555555516p-2,
        0x1.9999999991142p-3,
        -0x1.249249215de3bp-3,
        0x1.c71c7090e8ec8p-4,
        -0x1.745cf4cb397c2p-4,
        0x1.3b113dc14f914p-4,
        -0x1.10f31f1db086bp-4,
        0x1.dfe977c71f234p-5,
        -0x1.a39864e6ea18dp-5,
        0x1.56f5c02b868a4p-5,
        -0x1.c17fb6b9b43afp-6,
        0x1.4b83dcc74cde7p-7,
    },
};
inline constexpr Words kInversePi = {"kInversePi",
    {
        0x1.45f306p-2,
        0x1.b9391p-27,
    },
    {
        0x1.45f306dc9c883p-2,
        -0x1.6b01ec5417056p-56,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_INVERSETRIG_H
