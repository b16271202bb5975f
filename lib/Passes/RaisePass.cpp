//===- RaisePass.cpp - --ulpine-raise -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassSupport.h"
#include "RaisedCalls.h"
#include "RaisedComplexCalls.h"
#include "ulpine/Dialect/Ops.h"
#include "ulpine/Passes/Passes.h"
#include "ulpine/Vendor/Spellings.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

#include <set>
#include <variant>

namespace ulpine {
#define GEN_PASS_DEF_RAISEPASS
#include "ulpine/Passes/Passes.h.inc"
} // namespace ulpine

using namespace mlir;
using ulpine::ComplexRoutine;
using ulpine::Library;
using ulpine::Routine;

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

static bool isNoBuiltin(Operation *call, Operation *callee, StringRef symbol,
                        Library library) {
  if (hasAttribute(call, "nobuiltin") || hasAttribute(callee, "nobuiltin"))
    return true;
  // These are what -fno-builtin leaves on the caller.
  Operation *caller = call->getParentOfType<FunctionOpInterface>();
  return library == Library::Libm &&
         (hasAttribute(caller, "no-builtins") ||
          hasAttribute(caller, "no-builtin-" + symbol));
}

static bool maySetErrno(Operation *call, Operation *callee) {
  return llvm::none_of(std::array{call, callee}, [](Operation *op) {
    auto effects = op->getAttrOfType<LLVM::MemoryEffectsAttr>("memory_effects");
    return op->hasAttr("llvm.readnone") ||
           (effects && effects.getErrnoMem() == LLVM::ModRefInfo::NoModRef);
  });
}

/// A front end links a vendor's library in as bodies that no one else sees.
static bool isVendorBody(Operation *op) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  return function && !function.isExternal() &&
         ulpine::isVendorSymbol(function.getName()) &&
         function.getLinkage() != LLVM::Linkage::External;
}

/// LLVM makes a call of an intrinsic on such a type.
static bool isBeyondDouble(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), [](Type type) {
    auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
    return real && real.getWidth() > 64;
  });
}

/// The symbols that the op names. Unlike MLIR's own lookup, this passes through
/// unregistered ops.
static SmallVector<Operation *> findReferents(Operation *op,
                                              SymbolTableCollection &tables) {
  SmallVector<Operation *> referents;
  Operation *table = op->getParentWithTrait<OpTrait::SymbolTable>();
  if (table)
    op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
      if (Operation *referent = tables.lookupSymbolIn(table, name))
        referents.push_back(referent);
      return WalkResult::skip();
    });
  return referents;
}

namespace {
using Match = std::variant<const Routine *, const ComplexRoutine *>;

class RaisePass : public ulpine::impl::RaisePassBase<RaisePass> {
public:
  using Base::Base;

  bool canScheduleOn(RegisteredOperationName name) const override {
    return name.hasTrait<OpTrait::SymbolTable>();
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    ulpine::registerExpansionDialects(registry);
    registry.insert<complex::ComplexDialect>();
    if (!upstreamOnly)
      registry.insert<ulpine::dialect::UlpineDialect>();
  }

  LogicalResult
  initializeOptions(StringRef text,
                    function_ref<LogicalResult(const Twine &)> fail) override {
    return success(
        succeeded(ulpine::checkOptionNames(
            text,
            {upstreamOnly.getArgStr(), ops.getArgStr(), target.getArgStr(),
             assumeC23.getArgStr(), ignoreErrno.getArgStr()},
            fail)) &&
        succeeded(Base::initializeOptions(text, fail)));
  }

  LogicalResult initialize(MLIRContext *context) override {
    if (llvm::Error error =
            llvm::joinErrors(ulpine::OpFilter::parse(*ops).moveInto(filter),
                             ulpine::Target::parse(target).moveInto(chosen)))
      return emitError(UnknownLoc::get(context))
             << "ulpine-raise: " << toString(std::move(error));
    return success();
  }

  void runOnOperation() override {
    auto stated =
        getOperation()->getAttrOfType<StringAttr>("llvm.target_triple");
    triple =
        llvm::Triple(stated && !stated.empty() ? stated.str()
                     : chosen.triple().empty() ? llvm::sys::getProcessTriple()
                                               : chosen.triple().str());
    // What clang made may be C++, and has lost the metadata that would tell.
    mayBeOpenCL = !getOperation()->hasAttr("llvm.ident");
    SymbolTableCollection tables;
    SymbolTable &symbols = tables.getSymbolTable(getOperation());
    usesErrno = !ignoreErrno && symbols.lookup("__errno_location");
    usesSigngam = symbols.lookup("signgam") != nullptr;
    llvm::SetVector<Operation *> declarations;
    std::vector<std::pair<Operation *, Match>> found;
    told.clear();
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isVendorBody(op))
        return WalkResult::skip();
      Operation *callee = nullptr;
      if (isa<LLVM::CallOp, func::CallOp, LLVM::InvokeOp, LLVM::AddressOfOp,
              func::ConstantOp>(op))
        for (Operation *referent : findReferents(op, tables))
          if (isa<FunctionOpInterface>(referent))
            callee = referent;
      if (std::optional<Match> routine = match(op, callee)) {
        found.emplace_back(op, *routine);
        if (callee)
          declarations.insert(callee);
      }
      auto function = dyn_cast<FunctionOpInterface>(op);
      // MLIR's importer also declares each intrinsic of a GPU.
      if (function && function.isExternal() &&
          (ulpine::isVendorSymbol(function.getName()) ||
           function.getName().starts_with("llvm.")))
        declarations.insert(op);
      return WalkResult::advance();
    });
    for (auto [call, routine] : found)
      if (const auto *real = std::get_if<const Routine *>(&routine))
        ulpine::raiseCall(call, **real, upstreamOnly);
      else
        ulpine::raiseCall(call, *std::get<const ComplexRoutine *>(routine));

    llvm::DenseSet<Operation *> used;
    if (!declarations.empty())
      getOperation()->walk(
          [&](Operation *op) { used.insert_range(findReferents(op, tables)); });
    for (Operation *declaration : declarations)
      if (!used.contains(declaration))
        declaration->erase();
  }

private:
  /// Warns of a call that must stay, once for each function and cause.
  std::optional<Match> match(Operation *op, Operation *callee) {
    auto function = dyn_cast_if_present<FunctionOpInterface>(callee);
    std::string symbol =
        function ? function.getName().str() : ulpine::intrinsicOf(op);
    bool isOwn = function && !function.isExternal() && !isVendorBody(callee);
    if (symbol.empty() || (isOwn && !ulpine::isVendorSymbol(symbol)))
      return {};
    auto leave = [&](const Twine &reason) -> std::optional<Match> {
      if ((function || isBeyondDouble(op)) &&
          told.emplace(symbol, reason.str()).second)
        emitWarning(op->getLoc())
            << "the call of '" << symbol << "' is not raised: " << reason;
      return {};
    };
    auto unlessBarred = [&](Match routine, Library library) {
      if (isOwn)
        return leave("the module exports a body for it, which may be your own; "
                     "link the vendor's library later");
      if (isNoBuiltin(op, callee, symbol, library))
        return leave("it is marked nobuiltin; compile without -fno-builtin");
      if (library == Library::Libm && usesErrno && maySetErrno(op, callee))
        return leave("it may set errno, which the module uses; compile with "
                     "-fno-math-errno, or give Ulpine the option ignore-errno");
      return std::optional(routine);
    };

    bool isIndirect = function && !isa<LLVM::CallOp, func::CallOp>(op);
    constexpr StringLiteral kIndirect =
        "it is reached through its address or an invoke; use a plain call";

    if (const ComplexRoutine *routine = ulpine::findComplexRoutine(symbol)) {
      if (routine->isHelper || !filter.allows(routine->function->opName))
        return {};
      if (isIndirect)
        return leave(kIndirect);
      return matchesSignature(op, *routine)
                 ? unlessBarred(routine, routine->library)
                 : leave("it does not pass MLIR's complex type; in LLVM IR, "
                         "Ulpine expands it in any ABI");
    }

    std::string canonical =
        ulpine::canonicalSymbol(symbol, triple, mayBeOpenCL);
    ArrayRef<const Routine *> named = ulpine::findRoutines(canonical);
    if (named.empty()) {
      if (ulpine::isVendorSymbol(symbol))
        return leave(ulpine::whyNotRaised(symbol) +
                     "; link the vendor's library");
      StringRef reason = ulpine::whyLeftToLibm(symbol);
      return reason.empty() || !filter.allows("") ? std::nullopt
                                                  : leave(reason);
    }
    if (named.front()->isNativeTo(chosen.kind) ||
        !filter.allows(named.front()->meaning->op))
      return {};
    if (isIndirect)
      return leave(kIndirect);
    const auto *routine = llvm::find_if(named, [&](const Routine *candidate) {
      return matchesSignature(op, *candidate, canonical != symbol);
    });
    if (!function && isBeyondDouble(op))
      return named.front()->isExact() ? std::nullopt
                                      : leave("Ulpine has no recipes beyond "
                                              "double; convert the operands");
    if (routine == named.end())
      return leave("its signature is not the library's; pass each operand by "
                   "value, in the function's own type");
    if ((*routine)->mayBeUsersOwn() && !assumeC23)
      return leave(ulpine::kMayBeUsersOwn);
    if (usesSigngam && (*routine)->library == Library::Libm &&
        (*routine)->meaning->op == "ulpine.lgamma" &&
        (*routine)->meaning->isOpAlone())
      return leave("it sets signgam, which the module uses; call lgamma_r");
    if (upstreamOnly && !(*routine)->canBeExpanded())
      return leave("only a ulpine op has its meaning; drop upstream-only");
    return unlessBarred(*routine, (*routine)->library);
  }

  std::set<std::pair<std::string, std::string>> told;
  ulpine::OpFilter filter;
  ulpine::Target chosen;
  llvm::Triple triple;
  bool mayBeOpenCL = false, usesErrno = false, usesSigngam = false;
};
} // namespace
