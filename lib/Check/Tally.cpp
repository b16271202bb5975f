//===- Tally.cpp - What a part of a sweep has found -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tally.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

#include <bit>

using namespace ulpine;
namespace json = llvm::json;

void Tally::recordError(double ulps, Operands input) {
  if (ulps > worstUlp) {
    worstUlp = ulps;
    worstInput = input;
  }
}

void Tally::merge(const Tally &later) {
  chunks += later.chunks;
  digest += later.digest;
  faults += later.faults;
  if (firstFault.empty())
    firstFault = later.firstFault;
  recordError(later.worstUlp, later.worstInput);
}

Tally Tally::load(const std::string &path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return {};
  std::optional<json::Value> saved =
      llvm::expectedToOptional(json::parse((*file)->getBuffer()));
  if (!saved)
    return {};
  Tally tally;
  uint64_t worstBits = 0;
  json::Path::Root root;
  json::ObjectMapper fields(*saved, root);
  if (!(fields && fields.map("chunks", tally.chunks) &&
        fields.map("digest", tally.digest) &&
        fields.map("faults", tally.faults) &&
        fields.map("first_fault", tally.firstFault) &&
        fields.map("worst_bits", worstBits) &&
        fields.map("worst_x", tally.worstInput[0]) &&
        fields.map("worst_y", tally.worstInput[1]) &&
        fields.mapOptional("worst_z", tally.worstInput[2]) &&
        fields.mapOptional("worst_w", tally.worstInput[3])))
    return {};
  tally.worstUlp = std::bit_cast<double>(worstBits);
  return tally;
}

llvm::Error Tally::save(const std::string &path) const {
  return llvm::writeToOutput(path, [&](llvm::raw_ostream &os) {
    os << json::Value(
        json::Object{{"chunks", chunks},
                     {"digest", digest},
                     {"faults", faults},
                     {"first_fault", firstFault},
                     {"worst_bits", std::bit_cast<uint64_t>(worstUlp)},
                     {"worst_x", worstInput[0]},
                     {"worst_y", worstInput[1]},
                     {"worst_z", worstInput[2]},
                     {"worst_w", worstInput[3]}});
    return llvm::Error::success();
  });
}
