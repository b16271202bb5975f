//===- LazyLoop.cpp - A loop that skips what no lane selects --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LazyLoop.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <map>

using namespace llvm;

/// A select's condition, and whether this is the side where it holds.
using Side = std::pair<Value *, bool>;
/// A lane needs an instruction only if it takes all these sides.
using Guard = SmallVector<Side, 4>;
using Guards = DenseMap<Instruction *, Guard>;

/// A side with fewer instructions is not worth a branch.
static constexpr unsigned kLeastToSkip = 12;

static Guard guardOfUse(const Use &use, const Guards &guards) {
  auto *user = cast<Instruction>(use.getUser());
  Guard guard = guards.lookup(user);
  if (auto *select = dyn_cast<SelectInst>(user);
      select && use.getOperandNo() != 0)
    if (Side side = {select->getCondition(), use.getOperandNo() == 1};
        !is_contained(guard, side))
      guard.push_back(side);
  return guard;
}

/// The sides that all uses of each instruction lie on.
static Guards findGuards(BasicBlock &block) {
  Guards guards;
  std::map<Side, unsigned> sizes;
  for (Instruction &instruction : reverse(block)) {
    if (instruction.use_empty() || isa<PHINode>(instruction) ||
        instruction.isUsedOutsideOfBlock(&block))
      continue;
    Guard guard = guardOfUse(*instruction.use_begin(), guards);
    for (const Use &use : instruction.uses()) {
      Guard other = guardOfUse(use, guards);
      erase_if(guard, [&](Side side) { return !is_contained(other, side); });
    }
    erase_if(guard, [&](Side side) {
      auto *condition = dyn_cast<Instruction>(side.first);
      return condition && condition->getParent() == &block &&
             !condition->comesBefore(&instruction);
    });
    for (Side side : guard)
      ++sizes[side];
    guards[&instruction] = guard;
  }
  for (Guard &guard : make_second_range(guards))
    erase_if(guard, [&](Side side) { return sizes[side] < kLeastToSkip; });
  return guards;
}

/// Moves `run` into a branch. Where that is skipped, its values are zero.
static void skipUnlessNeeded(ArrayRef<Instruction *> run,
                             ArrayRef<Side> sides) {
  IRBuilder<> builder(run.front());
  Value *isNeeded = builder.CreateAnd(map_to_vector(sides, [&](Side side) {
    return side.second ? side.first : builder.CreateNot(side.first);
  }));
  BasicBlock *before = run.front()->getParent();
  Instruction *end = SplitBlockAndInsertIfThen(
      builder.CreateOrReduce(isNeeded), run.front(), /*Unreachable=*/false);
  BasicBlock *inside = end->getParent(), *after = end->getSuccessor(0);
  for (Instruction *instruction : run)
    instruction->moveBefore(end->getIterator());
  builder.SetInsertPoint(after, after->begin());
  for (Instruction *instruction : run) {
    if (!instruction->isUsedOutsideOfBlock(inside))
      continue;
    PHINode *merged = builder.CreatePHI(instruction->getType(), 2);
    instruction->replaceUsesOutsideBlock(merged, inside);
    merged->addIncoming(instruction, inside);
    merged->addIncoming(Constant::getNullValue(merged->getType()), before);
  }
}

static void skipUntakenSides(llvm::Function &loop) {
  std::vector<std::pair<SmallVector<Instruction *>, Guard>> runs;
  for (BasicBlock &block : loop) {
    Guards guards = findGuards(block);
    for (Instruction &instruction : block) {
      Guard guard = guards.lookup(&instruction);
      if (runs.empty() || runs.back().second != guard)
        runs.push_back({{}, guard});
      runs.back().first.push_back(&instruction);
    }
  }
  // From the end, so that a condition is still itself when a guard reads it.
  for (const auto &[run, guard] : reverse(runs))
    if (!guard.empty())
      skipUnlessNeeded(run, guard);
}

Expected<ulpine::ArrayLoop>
ulpine::compileLazyLoop(const Graph &graph, const LegalizeOptions &options,
                        unsigned lanes) {
  Expected<Backend> backend = Backend::create(options.target);
  if (!backend)
    return backend.takeError();
  LLVMContext context;
  Module module("loop", context);
  addArrayLoop(module, "loop", graph, options, lanes);
  skipUntakenSides(*module.getFunction("loop"));
  Expected<Jit> jit = Jit::load(module, *backend);
  if (!jit)
    return jit.takeError();
  return ArrayLoop::find(*jit, "loop");
}
