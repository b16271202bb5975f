// Written by scripts/generate from Erfcx.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_ERFCX_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_ERFCX_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kErfcxPole = {"kErfcxPole",
    {
        0x1p1,
    },
    {
        0x1.8p1,
    },
};
inline constexpr Polynomial kErfcxTerms = {"kErfcxTerms",
    {
        0x1.058674p0,
        0x1.5fd384p1,
        0x1.1e2b9cp2,
        0x1.2a8b38p1,
        -0x1.5f3adep2,
        -0x1.a9203p2,
        0x1.78aeb6p3,
        0x1.c3973ap3,
        -0x1.96ce12p4,
        -0x1.3309eep4,
    },
    {
        0x1.058672p0,
        0x1.5fd386p1,
        0x1.1e2decp2,
        0x1.2a8a06p1,
        -0x1.606c74p2,
        -0x1.a8ea9ap2,
        0x1.94c34ap3,
        0x1.bfc35ap3,
        -0x1.5809b6p5,
        -0x1.146ae4p4,
        0x1.1be73ap7,
        -0x1.6451ecp3,
        -0x1.1d82a2p8,
    },
    {
        0x1.14b8c9074e483p0,
        0x1.56c968f2a0841p2,
        0x1.5830292c6b05cp4,
        0x1.0f7c2f8edea3fp6,
        0x1.38877a0bc36a1p7,
        0x1.a045c8d578cb8p7,
        -0x1.01678b4da0f4bp6,
        -0x1.ad61d9898fff7p9,
        -0x1.bbe2a5ec3f4e6p9,
        0x1.671d810de8fa3p11,
        0x1.8c5a83381715ap12,
        -0x1.6af256556348ap13,
        -0x1.20a50b1f6b25bp15,
        0x1.017225c949d21p16,
        0x1.94d9e675b241fp17,
        -0x1.e24b942997f55p18,
        -0x1.02f7031163d8bp20,
        0x1.f727399dc2ddp21,
        0x1.d5f89e21ff2cfp21,
        -0x1.fe4f23aa1ff7p24,
        0x1.6955106f90f62p21,
        0x1.c4a6c43735205p27,
        -0x1.3f7bf15bf41e4p27,
        -0x1.3128fbdd20a89p30,
        0x1.ae8a8bee974c1p29,
        0x1.c91515d118f3cp31,
    },
};
inline constexpr Polynomial kErfcxLows = {"kErfcxLows",
    {
        0x1.3ad42ep-25,
        0x1.c34d84p-24,
        0x1.df177ap-27,
        0x1.23006p-24,
    },
    {
        -0x1.267cdp-26,
        -0x1.4b0756p-26,
        0x1.a5b08p-23,
        0x1.6c6266p-25,
    },
    {
        0x1.9bbe5970ca1d2p-56,
        -0x1.676156378bd5ap-53,
        0x1.e515f823a76c6p-50,
        -0x1.636889551f52ep-49,
        -0x1.d333a552f0d23p-47,
    },
};
inline constexpr Words kErfcxLayout = {"kErfcxLayout",
    {
        0x1p-2,
        0x1.8p5,
    },
    {
        0x1.58p-3,
        0x1.8p10,
    },
};
inline constexpr Curve kErfcx = {kErfcxTerms, kErfcxLows, kErfcxLayout};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_ERFCX_H
