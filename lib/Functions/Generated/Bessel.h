// Written by scripts/generate from Bessel.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_BESSEL_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_BESSEL_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kBesselEdge = {
    "kBesselEdge",
    {
        0x1p2,
    },
    {
        0x1.8p2,
    },
};
inline constexpr Polynomial kBesselNear0Terms = {
    "kBesselNear0Terms",
    {
        0x1.102684p2,
        0x1.3289e8p-1,
        0x1.db864ap-6,
        0x1.6ecd2ep-11,
        0x1.4f490ep-17,
        0x1.94ef4ep-24,
        0x1.57abfep-31,
    },
    {
        0x1.102684p2,
        0x1.3289e4p-1,
        0x1.db864ap-6,
        0x1.6ecea8p-11,
        0x1.4f490ep-17,
        0x1.937404p-24,
        0x1.57abfep-31,
        0x1.b178cp-39,
    },
    {
        0x1.be71ed6ae7491p3,
        0x1.6f236c17ec145p0,
        0x1.d355b7c53b1a8p-5,
        0x1.3c60266b64ce6p-10,
        0x1.0816a27c3ce9p-16,
        0x1.2974b5ab8da3ap-23,
        0x1.e0ea76699d91ap-31,
        0x1.23edd80c62b97p-38,
        0x1.13801d29a48b5p-46,
        0x1.9f61786f3233bp-55,
        0x1.ff6fb8dd62dc2p-64,
        0x1.05d46ca4c714ap-72,
        0x1.c4b99185f52fcp-82,
        0x1.4f571c4626e2bp-91,
        0x1.acd7a23a66b99p-101,
    },
};
inline constexpr Polynomial kBesselNear0Lows = {
    "kBesselNear0Lows",
    {
        0x1.2ffdap-24,
        -0x1.e27322p-26,
        -0x1.3a8452p-33,
        -0x1.61ea88p-36,
    },
    {
        0x1.2ffdap-24,
        0x1.8332p-29,
        -0x1.3a8452p-33,
        0x1.316482p-36,
    },
    {
        -0x1.2e8df53ea3558p-51,
        -0x1.26ec4d805eedfp-55,
        -0x1.95a1c2f3e2bcp-59,
        -0x1.46e455a716f5ep-66,
        0x1.6c22b4549c359p-72,
        0x1.41078335c2472p-77,
    },
};
inline constexpr Words kBesselNear0Layout = {
    "kBesselNear0Layout",
    {
        0x1p3,
        0x1.8p6,
    },
    {
        0x1.2p4,
        0x1.8p9,
    },
};
inline constexpr Curve kBesselNear0 = {kBesselNear0Terms, kBesselNear0Lows,
                                       kBesselNear0Layout};
inline constexpr Polynomial kBesselFar0Terms = {
    "kBesselFar0Terms",
    {
        0x1.9f6c3ap-2,
        0x1.e1a37ep-5,
        0x1.825ad4p-5,
        0x1.8a8532p-4,
        0x1.263aa4p-2,
        0x1.9d3b2p-8,
        -0x1.552fb4p2,
        -0x1.c67db2p3,
    },
    {
        0x1.9f6c3ep-2,
        0x1.e1a6fp-5,
        0x1.8182a6p-5,
        0x1.8453a4p-4,
        0x1.4a54bep-2,
        0x1.95e0b2p-2,
        -0x1.2cfcfep3,
        -0x1.b4cc42p5,
        0x1.5e00a4p7,
        0x1.b6fc42p10,
        -0x1.fb84fp10,
        -0x1.8d3a16p14,
    },
    {
        0x1.9d075431b0f05p-2,  0x1.c54d2beaf8211p-5,  0x1.384613af58004p-5,
        0x1.c96955cb38c19p-5,  0x1.2b261c06b2fc1p-3,  0x1.4de48e90835a8p-1,
        0x1.f30cb197e7951p1,   0x1.7842a1c8c5ccep3,   -0x1.ea947638473e7p7,
        -0x1.dfdd1267c71adp11, 0x1.4f5d535d6d6f2p10,  0x1.ba62c41fb711fp18,
        0x1.41f1c1baecad6p19,  -0x1.a5d4705956984p25, 0x1.2472273e046b3p24,
        0x1.a9e519689ed1p32,   -0x1.eacc2757a3b8ap34, -0x1.94134f46202a8p39,
        0x1.03e7f2b3c2cb8p43,  0x1.42e7002908d93p46,  -0x1.6014a65a48f7ep50,
        -0x1.8ebecef5a27e4p52, 0x1.546a934c2c901p57,  0x1.5bd4e709257f2p58,
        -0x1.d58ee0f86bcd1p63, -0x1.75170bf3c9434p63, 0x1.b857a06e91724p69,
        0x1.5a4234982858bp67,  -0x1.f787b038d4d5bp74, 0x1.3d70f4e22840ap69,
        0x1.08d8ba09652b9p79,
    },
};
inline constexpr Polynomial kBesselFar0Lows = {
    "kBesselFar0Lows",
    {
        0x1.2ccf16p-28,
    },
    {
        -0x1.defce2p-28,
    },
    {
        -0x1.181ca73e5951ap-56,
    },
};
inline constexpr Words kBesselFar0Layout = {
    "kBesselFar0Layout",
    {
        0x1p-3,
        0,
    },
    {
        0x1.58p-4,
        0,
    },
};
inline constexpr Curve kBesselFar0 = {kBesselFar0Terms, kBesselFar0Lows,
                                      kBesselFar0Layout};
inline constexpr Polynomial kBesselNear1Terms = {
    "kBesselNear1Terms",
    {
        0x1.3289e4p0,
        0x1.db864ap-4,
        0x1.131afep-8,
        0x1.4f48dap-14,
        0x1.f850e8p-21,
        0x1.01db5cp-27,
        0x1.7b6096p-35,
    },
    {
        0x1.3289e4p0,
        0x1.db864ap-4,
        0x1.131afep-8,
        0x1.4f4992p-14,
        0x1.f850e8p-21,
        0x1.0122ccp-27,
        0x1.7b6096p-35,
        0x1.a5dd9p-43,
    },
    {
        0x1.6f236c17ec145p1,
        0x1.d355b7c53b1a8p-3,
        0x1.da9039a117359p-8,
        0x1.0816a27c3ce9p-13,
        0x1.73d1e316710e2p-20,
        0x1.68afd8cf362dap-27,
        0x1.fee03a15a9d05p-35,
        0x1.13801d29a3fdap-42,
        0x1.d34da78218bc1p-51,
        0x1.3fa5d38bf847bp-59,
        0x1.68040da8679a1p-68,
        0x1.538b28b83a21cp-77,
        0x1.107fa86b37c01p-86,
        0x1.7745ff93c6cfep-96,
    },
};
inline constexpr Polynomial kBesselNear1Lows = {
    "kBesselNear1Lows",
    {
        0x1.80544ep-28,
        0x1.db8a3p-30,
        0x1.076fcp-33,
        0x1.0e0c76p-40,
    },
    {
        0x1.80544ep-28,
        -0x1.f47ea6p-29,
        0x1.076fcp-33,
        0x1.a8e4dap-39,
    },
    {
        -0x1.24a453a87be76p-54,
        -0x1.95803fde1427p-57,
        -0x1.11fc535984645p-62,
        0x1.372da1ac2f283p-69,
        -0x1.7d29c161220e3p-75,
    },
};
inline constexpr Words kBesselNear1Layout = {
    "kBesselNear1Layout",
    {
        0x1p3,
        0x1.8p4,
    },
    {
        0x1.2p4,
        0x1.8p6,
    },
};
inline constexpr Curve kBesselNear1 = {kBesselNear1Terms, kBesselNear1Lows,
                                       kBesselNear1Layout};
inline constexpr Polynomial kBesselFar1Terms = {
    "kBesselFar1Terms",
    {
        0x1.8484aap-2,
        -0x1.4fa58p-3,
        -0x1.27884p-4,
        -0x1.f3d7f8p-4,
        -0x1.65d97ap-2,
        -0x1.0b4fccp-3,
        0x1.77a404p2,
        0x1.15d896p4,
    },
    {
        0x1.8484a6p-2,
        -0x1.4fa676p-3,
        -0x1.271c4ap-4,
        -0x1.eceb5ap-4,
        -0x1.89c142p-2,
        -0x1.219bc4p-1,
        0x1.3c96c4p3,
        0x1.f2429p5,
        -0x1.54c3dep7,
        -0x1.e588bcp10,
        0x1.d9798p10,
        0x1.b2f1p14,
    },
    {
        0x1.8b48f51589216p-2,  -0x1.449934799dfb5p-3, -0x1.ef5ff57b11e5dp-5,
        -0x1.2f5dda81e4d9bp-4, -0x1.69bd7b174452ap-3, -0x1.7d91647d713fep-1,
        -0x1.1721d49fdf412p2,  -0x1.c1fc2f8be3e47p3,  0x1.f428158d92a78p7,
        0x1.013e94ea4af95p12,  0x1.aa1fd0bf38227p8,   -0x1.cd8d065f58dc8p18,
        -0x1.b9a4552f30b6ap19, 0x1.b4e680f3f47e8p25,  0x1.a6d584a258448p22,
        -0x1.bb5fd5f746d1ap32, 0x1.ca4591765c8e1p34,  0x1.a98f4a99b0aa2p39,
        -0x1.01971402403p43,   -0x1.59c6c1180858cp46, 0x1.635a1f9684655p50,
        0x1.b571ae3b508a6p52,  -0x1.5a85e14de440dp57, -0x1.8cda8231bb13ep58,
        0x1.e04aac896244cp63,  0x1.cbb6009f77a0fp63,  -0x1.c3c0360b53981p69,
        -0x1.0bd5c03efe751p68, 0x1.02c781e1129fp75,   0x1.c38d90261c2e1p69,
        -0x1.108dd63c80d3dp79,
    },
};
inline constexpr Polynomial kBesselFar1Lows = {
    "kBesselFar1Lows",
    {
        -0x1.082248p-27,
    },
    {
        0x1.ec4098p-29,
    },
    {
        0x1.b109b00a925a4p-58,
    },
};
inline constexpr Words kBesselFar1Layout = {
    "kBesselFar1Layout",
    {
        0x1p-3,
        0,
    },
    {
        0x1.58p-4,
        0,
    },
};
inline constexpr Curve kBesselFar1 = {kBesselFar1Terms, kBesselFar1Lows,
                                      kBesselFar1Layout};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_BESSEL_H
