//===- Xla.cpp - Lets XLA call a CPU's kernel -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Xla.h"

#include "Bindings.h"
#include "ulpine/Kernels/Running.h"

#include <mutex>

using namespace ulpine;
using namespace ulpine::kernels;
using namespace ulpine::python;
namespace nb = nanobind;
using llvm::createStringError;

namespace {
/// A program names a kernel by a digest, which unlike an address stays true in
/// XLA's cache on disk. A kernel stays, as a program may call it at any time.
class Registry {
public:
  static Registry &get() {
    static auto &registry = *new Registry;
    return registry;
  }
  void add(llvm::StringRef digest, const CpuKernel &kernel) {
    std::scoped_lock lock(mutex);
    kernels.try_emplace(digest, kernel);
  }
  const CpuKernel *find(llvm::StringRef digest) {
    std::scoped_lock lock(mutex);
    auto found = kernels.find(digest);
    return found == kernels.end() ? nullptr : &found->second;
  }

private:
  std::mutex mutex;
  llvm::StringMap<CpuKernel> kernels;
};
} // namespace

static xla::DataType toXla(ElementType type) {
  // clang-format off
  switch (type) {
  case ElementType::F16: return xla::DataType::F16;
  case ElementType::BF16: return xla::DataType::BF16;
  case ElementType::F32: return xla::DataType::F32;
  case ElementType::F64: return xla::DataType::F64;
  case ElementType::Bool: return xla::DataType::Pred;
  case ElementType::I32: return xla::DataType::S32;
  case ElementType::C64: return xla::DataType::C64;
  case ElementType::C128: return xla::DataType::C128;
  case ElementType::F8E5M2: return xla::DataType::F8E5M2;
  case ElementType::F8E4M3: return xla::DataType::F8E4M3;
  case ElementType::F8E3M4: return xla::DataType::F8E3M4;
  case ElementType::F8E4M3FN: return xla::DataType::F8E4M3FN;
  case ElementType::F8E5M2FNUZ: return xla::DataType::F8E5M2FNUZ;
  case ElementType::F8E4M3FNUZ: return xla::DataType::F8E4M3FNUZ;
  case ElementType::F8E4M3B11FNUZ: return xla::DataType::F8E4M3B11FNUZ;
  case ElementType::F8E8M0FNU: return xla::DataType::F8E8M0FNU;
  }
  // clang-format on
  llvm_unreachable("every type has a case");
}

/// An input's axis of length 1 is broadcast.
static std::optional<StridedView> viewBuffer(const xla::Buffer &buffer,
                                             const Parameter &parameter,
                                             llvm::ArrayRef<int64_t> shape) {
  if (buffer.type != toXla(parameter.type) || buffer.rank != std::ssize(shape))
    return std::nullopt;
  StridedView view{buffer.data};
  view.strides.resize(shape.size());
  int64_t step = bytesOf(parameter.type);
  for (size_t axis = shape.size(); axis-- > 0; step *= buffer.shape[axis])
    if (buffer.shape[axis] == shape[axis])
      view.strides[axis] = step;
    else if (buffer.shape[axis] != 1 || parameter.role == Role::Output)
      return std::nullopt;
  return view;
}

static llvm::Error execute(const xla::CallFrame &frame) {
  const CpuKernel *kernel = nullptr;
  if (frame.attributes.count == 1 &&
      frame.attributes.kinds[0] == xla::kStringAttribute) {
    const auto *digest = static_cast<xla::String *>(frame.attributes.items[0]);
    kernel = Registry::get().find({digest->data, digest->size});
  }
  if (!kernel)
    return createStringError("this process has not built the kernel");

  llvm::SmallVector<const xla::Buffer *> buffers;
  for (const xla::Buffers &some : {frame.arguments, frame.results})
    buffers.append(some.items, some.items + some.count);
  const Kernel &described = kernel->getKernel();
  auto isOutput = [](const Parameter &p) { return p.role == Role::Output; };
  if (buffers.size() != described.getParameters().size() ||
      frame.results.count !=
          llvm::count_if(described.getParameters(), isOutput))
    return createStringError("the arrays are not the kernel's in number");
  StridedCall call;
  call.shape.append(buffers.back()->shape,
                    buffers.back()->shape + buffers.back()->rank);
  for (auto [buffer, parameter] :
       llvm::zip_equal(buffers, described.getParameters())) {
    std::optional<StridedView> view =
        viewBuffer(*buffer, parameter, call.shape);
    if (!view)
      return createStringError("'" + parameter.name +
                               "' has the wrong type or shape");
    call.arguments.emplace_back(*view);
  }
  return kernel->runStrided(std::move(call));
}

static xla::Error *handleCall(xla::CallFrame *frame) {
  if (xla::Extension *question = frame->header.extension;
      question && question->type == xla::kMetadataExtension) {
    question->metadata->version = {
        {sizeof(xla::Version)}, xla::kMajorVersion, xla::kMinorVersion};
    question->metadata->traits = 0;
    return nullptr;
  }
  llvm::Error error = execute(*frame);
  if (!error)
    return nullptr;
  std::string message = "ulpine: " + toString(std::move(error));
  xla::ErrorArguments arguments{
      {sizeof arguments}, message.c_str(), xla::kInvalidArgument};
  return frame->api->createError(&arguments);
}

void python::bindXla(nb::module_ &module) {
  module.def("xla_handler",
             [] { return nb::capsule(reinterpret_cast<void *>(handleCall)); });
  module.def("offer_to_xla",
             [](const std::string &digest, const CpuKernel &kernel) {
               Registry::get().add(digest, kernel);
             });
}
