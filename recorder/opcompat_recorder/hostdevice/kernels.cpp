// A device whose memory is the host's, so that each kernel can hand its work to the CPU's.
#include "PrivateUse1NativeFunctions.h"

#include <ATen/EmptyTensor.h>
#include <ATen/ops/_native_batch_norm_legit.h>
#include <ATen/ops/_reshape_alias_native.h>
#include <ATen/ops/as_strided_native.h>
#include <ATen/ops/convolution.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/unfold_native.h>
#include <ATen/ops/view_as_complex_native.h>
#include <ATen/ops/view_as_real_native.h>
#include <ATen/ops/view_native.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch/library.h>

#include <cstdlib>
#include <cstring>

namespace host_device {
namespace {

const at::Device kDevice(at::kPrivateUse1, 0);
constexpr c10::DispatchKeySet kKeys(c10::DispatchKey::PrivateUse1);

struct HostAllocator final : at::Allocator {
  at::DataPtr allocate(size_t bytes) override {
    void* data = std::calloc(bytes + 1, 1);
    return {data, data, &std::free, kDevice};
  }

  void copy_data(void* to, const void* from, size_t bytes) const override {
    std::memcpy(to, from, bytes);
  }
};

struct Guard final : c10::impl::NoOpDeviceGuardImpl<at::kPrivateUse1> {};

HostAllocator allocator;
C10_REGISTER_GUARD_IMPL(PrivateUse1, Guard)

// The same memory as a CPU tensor.
at::Tensor on_cpu(const at::Tensor& tensor) {
  if (tensor.is_cpu()) {
    return tensor;
  }
  auto alias = at::from_blob(tensor.data_ptr(), tensor.sizes(), tensor.strides(), tensor.scalar_type());
  alias._set_conj(tensor.is_conj());
  alias._set_neg(tensor.is_neg());
  return alias;
}

std::optional<at::Tensor> on_cpu(const std::optional<at::Tensor>& tensor) {
  return tensor && tensor->defined() ? std::make_optional(on_cpu(*tensor)) : std::nullopt;
}

at::Tensor copy_from(const at::Tensor& self, const at::Tensor& dst, bool) {
  on_cpu(dst).copy_(on_cpu(self));
  return dst;
}

at::Tensor copy_from_and_resize(const at::Tensor& self, const at::Tensor& dst) {
  return copy_from(self, dst.resize_(self.sizes()), false);
}

// Registered by hand: under device_guard, the generated wrappers would refuse a copy between two devices.
TORCH_LIBRARY_IMPL(aten, PrivateUse1, m) {
  m.impl("_copy_from", TORCH_FN(copy_from));
  m.impl("_copy_from_and_resize", TORCH_FN(copy_from_and_resize));
}

} // namespace

at::Tensor Kernels::empty(
    at::IntArrayRef size, std::optional<at::ScalarType> dtype, std::optional<at::Layout>, std::optional<at::Device>,
    std::optional<bool>, std::optional<at::MemoryFormat> memory_format) {
  return at::detail::empty_generic(size, &allocator, kKeys, c10::dtype_or_default(dtype), memory_format);
}

at::Tensor Kernels::empty_strided(
    at::IntArrayRef size, at::IntArrayRef stride, std::optional<at::ScalarType> dtype, std::optional<at::Layout>,
    std::optional<at::Device>, std::optional<bool>) {
  return at::detail::empty_strided_generic(size, stride, &allocator, kKeys, c10::dtype_or_default(dtype));
}

at::Tensor Kernels::as_strided(
    const at::Tensor& self, at::IntArrayRef size, at::IntArrayRef stride, std::optional<int64_t> offset) {
  return at::native::as_strided_tensorimpl(self, size, stride, offset);
}

at::Tensor Kernels::view_symint(const at::Tensor& self, c10::SymIntArrayRef size) {
  return at::native::view(self, C10_AS_INTARRAYREF_SLOW(size));
}

at::Tensor Kernels::_reshape_alias(const at::Tensor& self, at::IntArrayRef size, at::IntArrayRef stride) {
  return at::native::_reshape_alias(self, size, stride);
}

at::Tensor Kernels::unfold(const at::Tensor& self, int64_t dimension, int64_t size, int64_t step) {
  return at::native::unfold(self, dimension, size, step);
}

at::Tensor Kernels::view_as_real(const at::Tensor& self) {
  return at::native::view_as_real(self);
}

at::Tensor Kernels::view_as_complex(const at::Tensor& self) {
  return at::native::view_as_complex(self);
}

const at::Tensor& Kernels::resize_(const at::Tensor& self, at::IntArrayRef size, std::optional<at::MemoryFormat>) {
  if (self.sizes() != size) {
    self.unsafeGetTensorImpl()->set_sizes_contiguous(size);
    const size_t bytes = (self.storage_offset() + self.numel()) * self.element_size();
    if (const at::Storage& storage = self.storage(); bytes > storage.nbytes()) {
      at::DataPtr grown = allocator.allocate(bytes);
      allocator.copy_data(grown.get(), storage.data(), storage.nbytes());
      storage.set_data_ptr_noswap(std::move(grown));
      storage.set_nbytes(bytes);
    }
  }
  return self;
}

at::Tensor Kernels::convolution_overrideable(
    const at::Tensor& input, const at::Tensor& weight, const std::optional<at::Tensor>& bias, at::IntArrayRef stride,
    at::IntArrayRef padding, at::IntArrayRef dilation, bool transposed, at::IntArrayRef output_padding, int64_t groups) {
  return at::convolution(
             on_cpu(input), on_cpu(weight), on_cpu(bias), stride, padding, dilation, transposed, output_padding, groups)
      .to(kDevice);
}

at::Tensor Kernels::add(const at::Tensor& self, const at::Tensor& other, const at::Scalar& alpha) {
  return on_cpu(self).add(on_cpu(other), alpha).to(kDevice);
}

std::vector<at::Tensor> Kernels::_foreach_neg(at::TensorList self) {
  std::vector<at::Tensor> negated;
  for (const at::Tensor& tensor : self) {
    negated.push_back(on_cpu(tensor).neg().to(kDevice));
  }
  return negated;
}

std::tuple<at::Tensor, at::Tensor, at::Tensor, at::Tensor, at::Tensor> Kernels::_native_batch_norm_legit_functional(
    const at::Tensor& input, const std::optional<at::Tensor>& weight, const std::optional<at::Tensor>& bias,
    const at::Tensor& running_mean, const at::Tensor& running_var, bool training, double momentum, double eps) {
  at::Tensor mean = on_cpu(running_mean).clone();
  at::Tensor variance = on_cpu(running_var).clone();
  auto [output, saved_mean, saved_scale] =
      at::_native_batch_norm_legit(on_cpu(input), on_cpu(weight), on_cpu(bias), mean, variance, training, momentum, eps);
  return {output.to(kDevice), saved_mean.to(kDevice), saved_scale.to(kDevice), mean.to(kDevice), variance.to(kDevice)};
}

at::Tensor Kernels::special_psi(const at::Tensor& self) {
  return on_cpu(self).digamma().to(kDevice);
}

} // namespace host_device
