//===- DeviceLoop.cpp - A recipe that runs on a GPU -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ulpine/DeviceCheck/DeviceLoop.h"

#include "llvm/IR/Module.h"

using namespace ulpine;
using llvm::Error;
using llvm::Expected;

Error DeviceLoop::load() {
  auto fill = [&](llvm::Module &module, const Backend &backend) {
    const Target &target = backend.getTarget();
    addGridKernel(module, target, LoopSignature::of(graph),
                  [&](llvm::IRBuilderBase &builder,
                      llvm::ArrayRef<llvm::Value *> operands) {
                    return emitLLVM(builder, legalize(graph, {target}), target,
                                    operands);
                  });
    return Error::success();
  };
  return GridKernel::load(device, fill).moveInto(kernel);
}

Expected<std::vector<Column>>
DeviceLoop::tryToRun(llvm::ArrayRef<Operands> inputs) const {
  std::vector<Column> columns;
  for (auto [i, type] : llvm::enumerate(graph.inputs))
    columns.emplace_back(type, inputs.size())
        .fill(inputs.size(),
              [&, i = i](size_t lane) { return inputs[lane][i]; });
  for (LaneType type : LoopSignature::of(graph).outputs)
    columns.emplace_back(type, inputs.size());
  return runOnColumns(device, kernel, inputs.size(), std::move(columns),
                      graph.inputs.size());
}

Expected<std::vector<DeviceMemory>>
ulpine::copyColumns(const Device &device, std::vector<Column> &columns,
                    size_t numInputs) {
  std::vector<DeviceMemory> arrays(columns.size());
  for (auto [i, column, array] : llvm::enumerate(columns, arrays)) {
    if (Error error = device.allocate(column.sizeInBytes()).moveInto(array))
      return error;
    if (i < numInputs)
      if (Error error = device.copyToDevice(array.get(), column.data(),
                                            column.sizeInBytes()))
        return error;
  }
  return arrays;
}

Expected<std::vector<Column>> ulpine::runOnColumns(const Device &device,
                                                   const GridKernel &kernel,
                                                   size_t threads,
                                                   std::vector<Column> columns,
                                                   size_t numInputs) {
  Expected<std::vector<DeviceMemory>> arrays =
      copyColumns(device, columns, numInputs);
  if (!arrays)
    return arrays.takeError();
  if (Error error = kernel.launch(threads, *arrays))
    return error;
  columns.erase(columns.begin(), columns.begin() + numInputs);
  for (auto [column, array] :
       llvm::zip_equal(columns, llvm::drop_begin(*arrays, numInputs)))
    if (Error error =
            device.copyToHost(column.data(), array.get(), column.sizeInBytes()))
      return error;
  return columns;
}

std::vector<Column> DeviceLoop::run(llvm::ArrayRef<Operands> inputs) {
  Expected<std::vector<Column>> results = tryToRun(inputs);
  if (results)
    return std::move(*results);
  std::string reason = toString(results.takeError());
  std::scoped_lock lock(mutex);
  if (failure.empty())
    failure = reason;
  return {};
}

Error DeviceLoop::getFailure() const {
  std::scoped_lock lock(mutex);
  return failure.empty() ? Error::success() : llvm::createStringError(failure);
}
