//===- Column.h - An array of one type, read as bits ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CHECK_COLUMN_H
#define ULPINE_CHECK_COLUMN_H

#include "ulpine/Notation/Graph.h"

#include <algorithm>
#include <span>

namespace ulpine {

inline constexpr size_t kBatchSize = 1024;
/// Sweeps are whole multiples of this, and so are their digests.
inline constexpr uint64_t kGranule = 2 * kBatchSize;

/// An operand or result array of an `ArrayLoop`.
class Column {
public:
  Column(LaneType type, size_t count)
      : bytes(std::max(bitWidth(type) / 8, 1U)), length(count),
        storage(count * bytes / 8 + 1) {}

  void *data() { return storage.data(); }
  size_t sizeInBytes() const { return length * bytes; }

  /// Sets element i to `bitsAt(i)`, for each i below `count`.
  template <typename BitsAt> void fill(size_t count, BitsAt bitsAt) {
    visit([&]<typename Word>(Word *words) {
      for (size_t i = 0; i < count; ++i)
        words[i] = Word(bitsAt(i));
    });
  }

  bool operator==(const Column &) const = default;

  void copyTo(std::span<uint64_t> bits) {
    visit([&](auto *words) { std::copy_n(words, bits.size(), bits.begin()); });
  }

private:
  template <typename Visitor> void visit(Visitor visitor) {
    if (bytes == 1)
      visitor(static_cast<uint8_t *>(data()));
    else if (bytes == 2)
      visitor(static_cast<uint16_t *>(data()));
    else if (bytes == 4)
      visitor(static_cast<uint32_t *>(data()));
    else
      visitor(storage.data());
  }

  unsigned bytes;
  size_t length;
  std::vector<uint64_t> storage;
};

} // namespace ulpine

#endif // ULPINE_CHECK_COLUMN_H
