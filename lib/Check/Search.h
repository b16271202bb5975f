//===- Search.h - Hunts for the largest errors ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_LIB_CHECK_SEARCH_H
#define ULPINE_LIB_CHECK_SEARCH_H

#include "ulpine/Check/Lineup.h"
#include "ulpine/Judge/Sampler.h"

namespace ulpine {

/// `kBatchSize` inputs: those with the subject's largest screened errors, of
/// about `effort` that it tries.
std::vector<Operands> searchWorstInputs(const Lineup &lineup,
                                        const Subject &subject,
                                        const Sampler &sampler,
                                        uint64_t effort);

} // namespace ulpine

#endif // ULPINE_LIB_CHECK_SEARCH_H
