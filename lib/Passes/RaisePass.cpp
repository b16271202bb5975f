//===- RaisePass.cpp - --ulpine-raise -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassSupport.h"
#include "Raising.h"
#include "ulpine/Dialect/Attributes.h"
#include "ulpine/Dialect/Ops.h"
#include "ulpine/Passes/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace ulpine {
#define GEN_PASS_DEF_RAISEPASS
#include "ulpine/Passes/Passes.h.inc"
} // namespace ulpine

using namespace mlir;
using ulpine::Library;
using ulpine::Routine;

/// The intrinsic that an op stands for, without its type suffixes.
static std::string intrinsicOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (isa<LLVM::FRemOp>(op))
    return name.str();
  if (auto call = dyn_cast<LLVM::CallIntrinsicOp>(op))
    name = call.getIntrin().drop_front(strlen("llvm."));
  else if (!name.consume_front("llvm.intr."))
    return "";
  return ("llvm." + name.split('.').first).str();
}

/// The members of a returned struct, or else the op's results.
static SmallVector<Type> returnedTypes(Operation *op) {
  if (op->getNumResults() == 1)
    if (auto members =
            dyn_cast<LLVM::LLVMStructType>(op->getResult(0).getType()))
      return llvm::to_vector(members.getBody());
  return llvm::to_vector(op->getResultTypes());
}

static bool matchesSignature(Operation *call, const Routine &routine) {
  auto matches = [&](Type given, ulpine::LaneType wanted) {
    Type element = toMLIRType(wanted, call->getContext());
    // An intrinsic takes any shape, and its f16 row serves bf16 too.
    if (routine.library == Library::Intrinsics)
      return getElementTypeOrSelf(given) == element ||
             (element.isF16() && getElementTypeOrSelf(given).isBF16());
    return given == (routine.lanes == 1
                         ? element
                         : VectorType::get(routine.lanes, element));
  };
  TypeRange operands(call->getOperands());
  size_t numValues = routine.operands.size();
  return operands.size() ==
             numValues + routine.results.size() - routine.numReturned &&
         llvm::equal(operands.take_front(numValues), routine.operands,
                     matches) &&
         llvm::all_of(operands.drop_front(numValues),
                      llvm::IsaPred<LLVM::LLVMPointerType>) &&
         llvm::equal(returnedTypes(call),
                     ArrayRef(routine.results).take_front(routine.numReturned),
                     matches);
}

static bool hasAttribute(Operation *op, const Twine &name) {
  if (!op)
    return false;
  auto wanted = StringAttr::get(op->getContext(), name);
  auto passthrough = op->getAttrOfType<ArrayAttr>("passthrough");
  return op->hasAttr(wanted) ||
         (passthrough && llvm::any_of(passthrough, [&](Attribute entry) {
            auto pair = dyn_cast<ArrayAttr>(entry);
            return (pair && !pair.empty() ? pair[0] : entry) == wanted;
          }));
}

static bool isNoBuiltin(Operation *call, Operation *callee,
                        const Routine &routine) {
  if (hasAttribute(call, "nobuiltin") || hasAttribute(callee, "nobuiltin"))
    return true;
  // These are what -fno-builtin leaves on the caller.
  Operation *caller = call->getParentOfType<FunctionOpInterface>();
  return routine.library == Library::Libm &&
         (hasAttribute(caller, "no-builtins") ||
          hasAttribute(caller, "no-builtin-" + routine.symbol));
}

static arith::FastMathFlags flagsOf(Operation *call) {
  auto flagged = dyn_cast<LLVM::FastmathFlagsInterface>(call);
  if (!flagged || !flagged.getFastmathAttr())
    return arith::FastMathFlags::none;
  // The two enums have the same names in another order.
  return arith::symbolizeFastMathFlags(
             LLVM::stringifyFastmathFlags(flagged.getFastmathAttr().getValue()))
      .value_or(arith::FastMathFlags::none);
}

/// A predicate's `call != 0` is the op's own result.
static void forwardComparisons(Value widened) {
  auto extension = widened.getDefiningOp<arith::ExtUIOp>();
  if (!extension || !extension.getIn().getType().isInteger(1))
    return;
  for (Operation *user : llvm::make_early_inc_range(widened.getUsers())) {
    auto compare = dyn_cast<arith::CmpIOp>(user);
    if (compare && compare.getPredicate() == arith::CmpIPredicate::ne &&
        matchPattern(compare.getRhs(), m_Zero())) {
      compare.replaceAllUsesWith(extension.getIn());
      compare.erase();
    }
  }
  if (extension->use_empty())
    extension.erase();
}

static void raise(Operation *call, const Routine &routine, bool upstreamOnly) {
  ImplicitLocOpBuilder builder(call->getLoc(), call);
  SmallVector<Value> operands =
      call->getOperands().take_front(routine.operands.size());
  // llvm.powi has one exponent for all lanes.
  for (Value &operand : operands)
    if (isa<VectorType>(operands[0].getType()) &&
        !isa<VectorType>(operand.getType()))
      operand = builder
                    .create(builder.getLoc(),
                            builder.getStringAttr("vector.broadcast"), operand,
                            ulpine::withElementType(operands[0].getType(),
                                                    operand.getType()))
                    ->getResult(0);

  SmallVector<Type> types = returnedTypes(call);
  for (ulpine::LaneType type :
       ArrayRef(routine.results).drop_front(routine.numReturned))
    types.push_back(toMLIRType(type, call->getContext()));
  Operation *before = call->getPrevNode();
  SmallVector<Value, 3> results = ulpine::emitMeaning(
      builder, routine, operands, types, flagsOf(call), upstreamOnly);
  if (Attribute budget = call->getDiscardableAttr(ulpine::kMaxUlpAttribute))
    for (Operation *op = call->getPrevNode(); op != before;
         op = op->getPrevNode())
      if (ulpine::isMathOp(op))
        op->setDiscardableAttr(ulpine::kMaxUlpAttribute, budget);

  for (auto [value, pointer] :
       llvm::zip_equal(ArrayRef(results).drop_front(routine.numReturned),
                       call->getOperands().drop_front(operands.size())))
    LLVM::StoreOp::create(builder, value, pointer);
  results.truncate(routine.numReturned);
  if (results.size() > 1) {
    Value members =
        LLVM::PoisonOp::create(builder, call->getResult(0).getType());
    for (auto [index, value] : llvm::enumerate(results))
      members =
          LLVM::InsertValueOp::create(builder, members, value, int64_t(index));
    results = {members};
  }
  call->replaceAllUsesWith(results);
  call->erase();
  if (!results.empty())
    forwardComparisons(results[0]);
}

namespace {
class RaisePass : public ulpine::impl::RaisePassBase<RaisePass> {
public:
  using Base::Base;

  bool canScheduleOn(RegisteredOperationName name) const override {
    return name.hasTrait<OpTrait::SymbolTable>();
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    ulpine::registerExpansionDialects(registry);
    if (!upstreamOnly)
      registry.insert<ulpine::dialect::UlpineDialect>();
  }

  LogicalResult
  initializeOptions(StringRef text,
                    function_ref<LogicalResult(const Twine &)> fail) override {
    return success(
        succeeded(ulpine::checkOptionNames(
            text, {upstreamOnly.getArgStr(), ops.getArgStr()}, fail)) &&
        succeeded(Base::initializeOptions(text, fail)));
  }

  LogicalResult initialize(MLIRContext *context) override {
    if (llvm::Error error = ulpine::OpFilter::parse(*ops).moveInto(filter))
      return emitError(UnknownLoc::get(context))
             << "ulpine-raise: " << toString(std::move(error));
    return success();
  }

  void runOnOperation() override {
    SymbolTableCollection tables;
    llvm::SetVector<Operation *> declarations;
    std::vector<std::pair<Operation *, const Routine *>> found;
    getOperation()->walk([&](Operation *op) {
      Operation *callee = nullptr;
      if (isa<LLVM::CallOp, func::CallOp>(op))
        callee = cast<CallOpInterface>(op).resolveCallableInTable(&tables);
      if (const Routine *routine = match(op, callee)) {
        found.emplace_back(op, routine);
        if (callee)
          declarations.insert(callee);
      }
      auto function = dyn_cast<FunctionOpInterface>(op);
      if (function && function.isExternal() &&
          ulpine::isVendorSymbol(function.getName()))
        declarations.insert(op);
    });
    for (auto [call, routine] : found)
      raise(call, *routine, upstreamOnly);

    SymbolUserMap users(tables, getOperation());
    for (Operation *declaration : declarations)
      if (users.useEmpty(declaration))
        declaration->erase();
  }

private:
  /// Warns of a vendor call that must stay.
  const Routine *match(Operation *op, Operation *callee) const {
    auto function = dyn_cast_if_present<FunctionOpInterface>(callee);
    if (function && !function.isExternal())
      return nullptr;
    std::string symbol = function ? function.getName().str() : intrinsicOf(op);
    auto leave = [&](StringRef reason) -> const Routine * {
      if (function)
        emitWarning(op->getLoc())
            << "the call of '" << symbol << "' is not raised: " << reason;
      return nullptr;
    };

    ArrayRef<const Routine *> named = ulpine::findRoutines(symbol);
    if (named.empty())
      return ulpine::isVendorSymbol(symbol)
                 ? leave(ulpine::whyNotRaised(symbol))
                 : nullptr;
    if (!filter.allows(named.front()->meaning->op))
      return nullptr;
    const auto *routine = llvm::find_if(named, [&](const Routine *candidate) {
      return matchesSignature(op, *candidate);
    });
    if (routine == named.end())
      return leave("its signature is not the library's");
    if (isNoBuiltin(op, callee, **routine))
      return leave("it is marked nobuiltin");
    if (upstreamOnly && !ulpine::hasUpstreamForm(*(*routine)->meaning))
      return leave("only a ulpine op has its meaning");
    return *routine;
  }

  ulpine::OpFilter filter;
};
} // namespace
