// Written by scripts/generate from Gamma.sollya. Do not edit.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef ULPINE_LIB_FUNCTIONS_GENERATED_GAMMA_H
#define ULPINE_LIB_FUNCTIONS_GENERATED_GAMMA_H

#include "Shared/Polynomial.h"

namespace ulpine::recipes {

inline constexpr Words kLogPi = {"kLogPi",
    {
        0x1.250d04p0,
        0x1.1cf438p-25,
    },
    {
        0x1.250d048e7a1bdp0,
        0x1.7abf2ad8d5088p-57,
    },
};
inline constexpr Words kStirlingConstant = {"kStirlingConstant",
    {
        0x1.acfe3ap-2,
        -0x1.e6d052p-27,
    },
    {
        0x1.acfe390c97d69p-2,
        0x1.3494bc9001442p-56,
    },
};
inline constexpr Words kDigammaZero = {"kDigammaZero",
    {
        0x1.762d86p0,
        0x1.ab5f2p-27,
        -0x1.23cac6p-53,
    },
    {
        0x1.762d86356be3fp0,
        0x1.b86a722197829p-54,
        0x1.e0d62a6be90c7p-109,
    },
};
inline constexpr Polynomial kLogGammaNearTerms = {"kLogGammaNearTerms",
    {
        0x1.b0ee5cp-2,
        0x1.9ae63ap0,
        0x1.0270dap1,
        0x1.1cb59ap3,
        0x1.4feda4p4,
        0x1.5fb632p6,
        0x1.336c76p8,
        0x1.42fcc8p10,
    },
    {
        0x1.b0ee6p-2,
        0x1.9ae652p0,
        0x1.02656ap1,
        0x1.1c9f46p3,
        0x1.53f2bep4,
        0x1.655d1ep6,
        0x1.f312e4p7,
        0x1.fe536cp9,
        0x1.047d94p12,
        0x1.0f4c44p14,
    },
    {
        0x1.b0ee6072093cep-2,
        0x1.9ae6509ea109fp0,
        0x1.0265d68d0b35ap1,
        0x1.1ca03a931a5ebp3,
        0x1.53b6dbff438f6p4,
        0x1.64fe196ebaf5cp6,
        0x1.fe8d465f2a838p7,
        0x1.06955523deap10,
        0x1.990ded13c765bp11,
        0x1.a06e4dc92ba01p13,
        0x1.551e287be4e2ap15,
        0x1.59566df7244aap17,
        0x1.24862a22aa9e3p19,
        0x1.272dbef956ecfp21,
        0x1.fea06bae73cd5p22,
        0x1.00e2fd5c00ef9p25,
        0x1.d4bc8a9c4b37p26,
        0x1.d9e03a72750a8p28,
        0x1.42c31f8ded782p30,
        0x1.39c34e782d5f3p32,
        0x1.4e36f557adc06p35,
        0x1.585a354a193b3p37,
    },
};
inline constexpr Polynomial kLogGammaNearLows = {"kLogGammaNearLows",
    {
        -0x1.07ae74p-27,
        -0x1.042956p-25,
    },
    {
        0x1.224932p-27,
        -0x1.61869p-25,
    },
    {
        0x1.97f7b8df33aedp-58,
        0x1.8aacfee628193p-54,
        -0x1.d9aa4e426ef52p-54,
    },
};
inline constexpr Words kLogGammaNearLayout = {"kLogGammaNearLayout",
    {
        0x1p-2,
        0,
    },
    {
        0x1p-2,
        0,
    },
};
inline constexpr Curve kLogGammaNear = {kLogGammaNearTerms, kLogGammaNearLows, kLogGammaNearLayout};
inline constexpr Polynomial kGammaNearTerms = {"kGammaNearTerms",
    {
        0x1.b0ee6p-2,
        0x1.9ae63ap0,
        0x1.02656ap1,
        0x1.1cb59ap3,
        0x1.53f2bep4,
        0x1.5fb632p6,
        0x1.f312e4p7,
        0x1.42fcc8p10,
        0x1.047d94p12,
    },
    {
        0x1.b0ee6p-2,
        0x1.9ae652p0,
        0x1.0265dap1,
        0x1.1c9f46p3,
        0x1.53b3acp4,
        0x1.655d1ep6,
        0x1.ff7d6p7,
        0x1.fe536cp9,
        0x1.894622p11,
        0x1.0f4c44p14,
        0x1.cbbee6p15,
    },
    {
        0x1.b0ee6072093cep-2,
        0x1.9ae6509ea109fp0,
        0x1.0265d68d0b35ap1,
        0x1.1ca03a931a5ebp3,
        0x1.53b6dbff438f6p4,
        0x1.64fe196ebaf5cp6,
        0x1.fe8d465f2a838p7,
        0x1.06955523deap10,
        0x1.990ded13c765bp11,
        0x1.a06e4dc92ba01p13,
        0x1.551e287be4e2ap15,
        0x1.59566df7244aap17,
        0x1.24862a22aa9e3p19,
        0x1.272dbef956ecfp21,
        0x1.fea06bae73cd5p22,
        0x1.00e2fd5c00ef9p25,
        0x1.d4bc8a9c4b37p26,
        0x1.d9e03a72750a8p28,
        0x1.42c31f8ded782p30,
        0x1.39c34e782d5f3p32,
        0x1.4e36f557adc06p35,
        0x1.585a354a193b3p37,
    },
};
inline constexpr Polynomial kGammaNearLows = {"kGammaNearLows",
    {
        0x1.224932p-27,
        -0x1.042956p-25,
        0x1.78774cp-25,
    },
    {
        0x1.c5023ep-28,
        -0x1.61869p-25,
        0x1.ef4156p-25,
    },
    {
        0x1.97f7b8df33aedp-58,
        0x1.8aacfee628193p-54,
        -0x1.d9aa4e426ef52p-54,
    },
};
inline constexpr Words kGammaNearLayout = {"kGammaNearLayout",
    {
        0x1p-2,
        0,
    },
    {
        0x1p-2,
        0,
    },
};
inline constexpr Curve kGammaNear = {kGammaNearTerms, kGammaNearLows, kGammaNearLayout};
inline constexpr Polynomial kDigammaNearTerms = {"kDigammaNearTerms",
    {
        0x1.9213d6p-1,
        0x1.0afed4p2,
        0x1.66ed48p3,
        0x1.741f52p5,
        0x1.5b8252p7,
        0x1.5a93bcp9,
        0x1.4f5154p11,
        0x1.ca1aa8p13,
        0x1.d27152p15,
    },
    {
        0x1.9213d4p-1,
        0x1.0aff26p2,
        0x1.66ef2ap3,
        0x1.73d3e8p5,
        0x1.5afa7ep7,
        0x1.63d1bap9,
        0x1.5cb024p11,
        0x1.6272cep13,
        0x1.48eb3cp15,
        0x1.479eeap17,
        0x1.ef15e8p19,
        0x1.00429ep22,
    },
    {
        0x1.9213d46736ba4p-1,
        0x1.0aff270ca07a7p2,
        0x1.66ef16c22f188p3,
        0x1.73d3b551067d8p5,
        0x1.5b02757a4975fp7,
        0x1.63dfe917204fdp9,
        0x1.5b84ca1488aa2p11,
        0x1.60c6f09da3c3bp13,
        0x1.5c8214d979928p15,
        0x1.5fc4028cef618p17,
        0x1.5d1b91d911af8p19,
        0x1.5f492279902abp21,
        0x1.5d73058c5ca7cp23,
        0x1.5eff882d180acp25,
        0x1.5dd66c42f1e35p27,
        0x1.5f0ebf0ced704p29,
        0x1.5b88510473163p31,
        0x1.5bd99ad910711p33,
        0x1.72a076e3263fap35,
        0x1.770be8dfb09b6p37,
        0x1.d34d254300c53p38,
        0x1.b9c0d6d289d36p40,
        0x1.5f790319d40c2p44,
        0x1.6a45bcaeca36p46,
    },
};
inline constexpr Polynomial kDigammaNearLows = {"kDigammaNearLows",
    {
        -0x1.1bd304p-26,
        0x1.f5e626p-23,
        -0x1.ea91ccp-23,
    },
    {
        0x1.7d66f2p-27,
        0x1.e4a8aap-23,
        0x1.d49dbcp-23,
    },
    {
        -0x1.d2a4947b6be28p-56,
        -0x1.18e211738e24fp-52,
        0x1.cb065245a7f6cp-51,
        0x1.a72caf25afe64p-50,
    },
};
inline constexpr Words kDigammaNearLayout = {"kDigammaNearLayout",
    {
        0x1p-2,
        0,
    },
    {
        0x1p-2,
        0,
    },
};
inline constexpr Curve kDigammaNear = {kDigammaNearTerms, kDigammaNearLows, kDigammaNearLayout};
inline constexpr Polynomial kLogGammaFarTerms = {"kLogGammaFarTerms",
    {
        0x1.54fb1cp-4,
        -0x1.65da24p-9,
        0x1.857a9ap-11,
    },
    {
        0x1.54fb1cp-4,
        -0x1.65da24p-9,
        0x1.857a9ap-11,
    },
    {
        0x1.54fb1b05463bbp-4,
        -0x1.65cdb07ad2b7ap-9,
        0x1.8529ecfac74dp-11,
        -0x1.0913ffe21528cp-11,
        0x1.415a59172c4ffp-11,
        -0x1.25c4418900985p-10,
        0x1.6e9de1f3661c8p-9,
        -0x1.248df86e025c6p-7,
        0x1.2fef12e3816d8p-5,
        -0x1.671e080a2b9e2p-3,
    },
};
inline constexpr Polynomial kLogGammaFarLows = {"kLogGammaFarLows",
    {
    },
    {
    },
    {
    },
};
inline constexpr Words kLogGammaFarLayout = {"kLogGammaFarLayout",
    {
        0x1p-5,
        0,
    },
    {
        0x1p-5,
        0,
    },
};
inline constexpr Curve kLogGammaFar = {kLogGammaFarTerms, kLogGammaFarLows, kLogGammaFarLayout};
inline constexpr Polynomial kDigammaFarTerms = {"kDigammaFarTerms",
    {
        0x1.544834p-4,
        -0x1.0964ccp-7,
        0x1.dab1bep-9,
    },
    {
        0x1.544834p-4,
        -0x1.094feap-7,
        0x1.dab1bep-9,
        -0x1.bda048p-9,
    },
    {
        0x1.5448342d08d28p-4,
        -0x1.094ff08227206p-7,
        0x1.da0778382ab0ep-9,
        -0x1.bbcd5b94eaff2p-9,
        0x1.52926f9caf82cp-8,
        -0x1.71895cb27603ap-7,
        0x1.09c269d934249p-5,
        -0x1.dce3ef71c1da4p-4,
        0x1.14c34d4ca92a9p-1,
        -0x1.651b83c63744ap1,
    },
};
inline constexpr Polynomial kDigammaFarLows = {"kDigammaFarLows",
    {
    },
    {
    },
    {
    },
};
inline constexpr Words kDigammaFarLayout = {"kDigammaFarLayout",
    {
        0x1p-5,
        0,
    },
    {
        0x1p-5,
        0,
    },
};
inline constexpr Curve kDigammaFar = {kDigammaFarTerms, kDigammaFarLows, kDigammaFarLayout};

} // namespace ulpine::recipes

#endif // ULPINE_LIB_FUNCTIONS_GENERATED_GAMMA_H
