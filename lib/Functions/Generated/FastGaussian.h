// Written by scripts/generate from FastGaussian.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_FASTGAUSSIAN_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_FASTGAUSSIAN_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kErfSaturates = {"kErfSaturates",
    {
        0x1p2,
    },
    {
        0x1.8p2,
    },
};
inline constexpr Polynomial kErfLogSlope = {"kErfLogSlope",
    // Approximation error below 2^-14.3.
    {
        -0x1.20d9dep0,
        -0x1.46a1f8p-1,
        -0x1.914b24p-4,
        0x1.dd9a82p-7,
    },
    // Approximation error below 2^-24.1.
    {
        -0x1.20dd76p0,
        -0x1.45f2f4p-1,
        -0x1.a4fbfap-4,
        0x1.39e5e6p-6,
        0x1.3a820ap-13,
        -0x1.b25c9p-10,
        0x1.49056cp-11,
        -0x1.e780ap-14,
        0x1.318bf2p-17,
    },
    // Approximation error below 2^-54.1.
    {
        -0x1.20dd750429b6dp0,
        -0x1.45f306dc9c8fdp-1,
        -0x1.a4f4e2a1a5eafp-4,
        0x1.3966858f496bap-6,
        0x1.b6b6a8ee8681p-13,
        -0x1.bca698068b62cp-10,
        0x1.35667452de42cp-11,
        -0x1.b2b1c8f61f2dap-16,
        -0x1.0e25700de06c4p-14,
        0x1.efd1d3b853192p-16,
        -0x1.a543b50c70ef7p-19,
        -0x1.a8fab0d8d2171p-19,
        0x1.153c8d9000959p-19,
        -0x1.3ca8edaffb5aap-21,
        0x1.7afca65712ee8p-26,
        0x1.0732fe9565027p-24,
        -0x1.1c03365bdf608p-25,
        0x1.64193103de6f8p-27,
        -0x1.38a8cc590133p-29,
        0x1.8e8bdaefbc3f2p-32,
        -0x1.6c78dd062f6bfp-35,
        0x1.c79a60a91dbb1p-39,
        -0x1.5d78dc9045ce1p-43,
        0x1.f0e1126d9a58fp-49,
    },
    // Approximation error below 2^-10.6.
    {
        -0x1.20aefcp0,
        -0x1.4c5b7cp-1,
        -0x1.244ecp-4,
    },
};
inline constexpr Polynomial kErfNear = {"kErfNear",
    // Approximation error below 2^-15.1.
    {
        0x1.06db02p-3,
        -0x1.8023d6p-2,
        0x1.b9b04ep-4,
        -0x1.2cf02ap-6,
    },
    // Approximation error below 2^-24.1.
    {
        0x1.06eba2p-3,
        -0x1.812674p-2,
        0x1.ce0946p-4,
        -0x1.b5a37ep-6,
        0x1.424768p-8,
        -0x1.27418ap-11,
    },
    // Approximation error below 2^-6.6.
    {
        0x1.de463806a3017p-4,
        -0x1.2186d1bff004p-2,
    },
    // Approximation error below 2^-10.7.
    {
        0x1.058d88p-3,
        -0x1.7516cp-2,
        0x1.46feep-4,
    },
};
inline constexpr Polynomial kErfFar = {"kErfFar",
    // Approximation error below 2^-14.7.
    {
        -0x1.2768d4p-3,
        -0x1.40ff24p0,
        -0x1.45473cp0,
    },
    // Approximation error below 2^-24.9.
    {
        -0x1.1b42dap-8,
        -0x1.9c481cp0,
        -0x1.e49be4p-1,
        -0x1.02bd26p-3,
        0x1.55059cp-6,
        -0x1.a202f4p-10,
    },
    // Approximation error below 2^-14.7.
    {
        -0x1.2768d4631bbecp-3,
        -0x1.40ff248a89de9p0,
        -0x1.45473cacc2447p0,
    },
    // Approximation error below 2^-14.7.
    {
        -0x1.2768d4p-3,
        -0x1.40ff24p0,
        -0x1.45473cp0,
    },
};
inline constexpr Words kFastErfcLayout = {"kFastErfcLayout",
    {
        0x1.4p1,
        0x1.48p3,
        0x1.eap-3,
    },
    {
        0x1.2p1,
        0x1.b5p4,
        0x1.eap-3,
    },
};
inline constexpr Polynomial kFastErfcSlope = {"kFastErfcSlope",
    // Approximation error below 2^-14.7.
    {
        0x1.6d2d84p64,
        -0x1.da603p64,
        -0x1.fa3e26p63,
        0x1.450b44p66,
        0x1.01dcf2p67,
    },
    // Approximation error below 2^-24.7.
    {
        0x1.6d2b1p64,
        -0x1.db22e6p64,
        -0x1.f1ba98p63,
        0x1.708f7cp66,
        0x1.fed3a6p66,
        -0x1.016918p69,
        -0x1.df00e6p69,
        0x1.8bffap71,
        0x1.44bbf6p72,
        -0x1.8a913cp73,
    },
    // Approximation error below 2^-54.3.
    {
        0x1.7389044862617p64,
        -0x1.a055d002dbdc6p64,
        -0x1.20f6460fb4827p63,
        0x1.04f7da71aa8a8p66,
        0x1.c1fbb92a4a2fap65,
        -0x1.3948627433dc7p68,
        -0x1.3939b22983626p68,
        0x1.d1d7ff7636a49p70,
        0x1.6a15306646e16p70,
        -0x1.77a9be1befea2p73,
        -0x1.cee347c3cdb75p71,
        0x1.2dc23ec8cac14p76,
        -0x1.6cf8b1f6640d8p74,
        -0x1.c3c40db7af6f1p78,
        0x1.cded2a6f2ec02p78,
        0x1.27d9286715c78p81,
        -0x1.1cd9f9dc6b38cp82,
        -0x1.38a44a0da18cap83,
        0x1.016da8526e8f7p85,
        0x1.cc3d0203de7e1p84,
        -0x1.635d319f37625p87,
        -0x1.2f9c636755714p85,
        0x1.5c595b792f77cp89,
        -0x1.4226044222cdap85,
        -0x1.6fa26a6ad0ae9p90,
    },
    // Approximation error below 2^-9.6.
    {
        0x1.6d8b5cp64,
        -0x1.cafd0ap64,
        -0x1.30510ap64,
    },
};
inline constexpr Words kFastNormalLayout = {"kFastNormalLayout",
    {
        0x1.cp1,
        0x1.dp3,
        0x1.5ep-3,
    },
    {
        0x1.ap1,
        0x1.36p5,
        0x1.54p-3,
    },
};
inline constexpr Polynomial kFastNormalSlope = {"kFastNormalSlope",
    // Approximation error below 2^-14.6.
    {
        0x1.01e5p65,
        -0x1.d52078p65,
        -0x1.481038p65,
        0x1.3d326ap68,
        0x1.4e055p69,
    },
    // Approximation error below 2^-24.8.
    {
        0x1.01e304p65,
        -0x1.d5e40ap65,
        -0x1.40fe0ep65,
        0x1.6837f8p68,
        0x1.3e6ac4p69,
        -0x1.f5961p71,
        -0x1.1ef41cp73,
        0x1.81fce8p75,
        0x1.7662e8p76,
        -0x1.86af76p78,
    },
    // Approximation error below 2^-53.9.
    {
        0x1.073e3c44089a7p65,
        -0x1.a95bdccf517ap65,
        -0x1.f6c16e4887c09p64,
        0x1.1186b40985b54p68,
        0x1.a6a644aee5d43p68,
        -0x1.4d7a5ca374074p71,
        -0x1.4b3adb9dd06fdp72,
        0x1.fc7065b84dba2p74,
        0x1.da6293f3bec5ep75,
        -0x1.ad7583ec6a748p78,
        -0x1.1aab1d72ee6cap79,
        0x1.72e1c8924c042p82,
        0x1.8c771f3cd76d6p81,
        -0x1.33d8487e94d21p86,
        0x1.ad558207579d9p84,
        0x1.d358f345dd21bp89,
        -0x1.2e164875ff385p90,
        -0x1.35e91e9a1c0b8p93,
        0x1.65fe167927efcp94,
        0x1.53fb286c0f9fp96,
        -0x1.203d56e6987ddp98,
        -0x1.17de4e8c43611p99,
        0x1.3314742afea3bp101,
        0x1.077591e8ef0a9p101,
        -0x1.487a400afa387p103,
    },
    // Approximation error below 2^-9.6.
    {
        0x1.022c56p65,
        -0x1.c5e768p65,
        -0x1.96a0d6p65,
    },
};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_FASTGAUSSIAN_H
