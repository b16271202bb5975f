//===- Jit.cpp - Runs compiled code in this process -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/Backend/Jit.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using ulpine::Jit;

Expected<Jit> Jit::load(Module &module, const Backend &backend,
                        const StringMap<void *> &symbols) {
  if (Error error = backend.optimize(module))
    return error;
  Expected<std::string> object = backend.emitObject(module);
  if (!object)
    return object.takeError();
  auto engine = orc::LLJITBuilder().create();
  if (!engine)
    return engine.takeError();

  Jit jit;
  jit.engine = std::move(*engine);
  orc::SymbolMap definitions;
  for (const auto &[name, address] : symbols)
    definitions[jit.engine->mangleAndIntern(name)] = {
        orc::ExecutorAddr::fromPtr(address), JITSymbolFlags::Exported};
  if (Error error = jit.engine->getMainJITDylib().define(
          orc::absoluteSymbols(std::move(definitions))))
    return error;
  if (Error error =
          jit.engine->addObjectFile(MemoryBuffer::getMemBufferCopy(*object)))
    return error;
  return jit;
}

Expected<void *> Jit::lookup(StringRef name) const {
  Expected<orc::ExecutorAddr> address = engine->lookup(name);
  if (!address)
    return address.takeError();
  return address->toPtr<void *>();
}

void ulpine::addPackedCall(llvm::Function &callee, StringRef name) {
  IRBuilder<> builder(callee.getContext());
  llvm::Type *pointer = builder.getPtrTy();
  auto *packed = llvm::Function::Create(
      FunctionType::get(builder.getVoidTy(), pointer, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, name, callee.getParent());
  builder.SetInsertPoint(BasicBlock::Create(callee.getContext(), "", packed));
  SmallVector<Value *> values;
  for (Argument &parameter : callee.args()) {
    Value *slot = builder.CreateConstGEP1_32(pointer, packed->getArg(0),
                                             parameter.getArgNo());
    values.push_back(builder.CreateLoad(parameter.getType(),
                                        builder.CreateLoad(pointer, slot)));
  }
  builder.CreateCall(&callee, values);
  builder.CreateRetVoid();
  callee.setLinkage(llvm::Function::InternalLinkage);
}
