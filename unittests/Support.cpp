//===- Support.cpp - What the unit tests share ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support.h"

#include "ulpine/Check/Column.h"
#include "ulpine/Judge/Sampler.h"
#include "ulpine/Notation/Interpreter.h"

namespace ulpine::test {

const Function &function(llvm::StringRef name) {
  return llvm::cantFail(parseFunction(name));
}
Target target(llvm::StringRef name) {
  return llvm::cantFail(Target::parse(name));
}

Table drawInputs(const Function &subject, const Format &format, size_t count) {
  // The exact functions have no sampler of their own.
  const Function &aimed = subject.isCertified() ? subject : function("hypot");
  Graph graph = traceRecipe(subject, format);
  Sampler sampler(aimed, format, graph);
  Random random(1);
  llvm::ArrayRef<Operands> specials = sampler.getSpecials();
  auto draw = [&] {
    return random.below(4) == 0 ? specials[random.below(specials.size())]
                                : sampler.draw(random);
  };
  Table inputs(subject.numOperands());
  for (size_t i = 0; i < llvm::alignTo(count, 64); ++i) {
    Operands operands = draw();
    for (auto [index, column] : llvm::enumerate(inputs))
      column.push_back((index < 2 ? operands[index] : draw()[0]) &
                       lowBits(bitWidth(graph.inputs[index])));
  }
  return inputs;
}

Table interpret(const Graph &graph, const Table &inputs) {
  Interpreter interpreter(graph);
  Table results(graph.results.size());
  std::vector<uint64_t> row(inputs.size());
  for (size_t i = 0; i < inputs[0].size(); ++i) {
    for (size_t operand = 0; operand < row.size(); ++operand)
      row[operand] = inputs[operand][i];
    for (auto [column, bits] : llvm::zip_equal(results, interpreter.run(row)))
      column.push_back(bits);
  }
  return results;
}

Table run(const ArrayLoop &loop, const LoopSignature &signature,
          const Table &inputs) {
  size_t count = inputs[0].size();
  std::vector<Column> columns;
  for (size_t operand = 0; operand < inputs.size(); ++operand)
    columns.emplace_back(signature.inputs[operand], count)
        .fill(count, [&](size_t i) { return inputs[operand][i]; });
  for (LaneType type : signature.outputs)
    columns.emplace_back(type, count);
  loop(llvm::map_to_vector(columns,
                           [](Column &column) { return column.data(); }),
       count);

  Table results(signature.outputs.size(), std::vector<uint64_t>(count));
  for (auto [index, result] : llvm::enumerate(results))
    columns[inputs.size() + index].copyTo(result);
  return results;
}

testing::AssertionResult sameBits(const Format &format, const Table &inputs,
                                  const Table &actual, const Table &expected) {
  for (auto [got, wanted] : llvm::zip_equal(actual, expected)) {
    for (size_t i = 0; i < wanted.size(); ++i) {
      if (format.canonical(got[i]) == format.canonical(wanted[i]))
        continue;
      testing::Message message;
      message << std::hex << "got " << got[i] << ", not " << wanted[i]
              << ", for";
      for (const std::vector<uint64_t> &operand : inputs)
        message << ' ' << operand[i];
      return testing::AssertionFailure() << message;
    }
  }
  return testing::AssertionSuccess();
}

} // namespace ulpine::test
