// Runs every operator that has no kernel on the CPU, and logs how the operators on the device call each other.
#include <ATen/native/CPUFallback.h>
#include <ATen/record_function.h>
#include <torch/library.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace {

// A call's name when it starts, or "cpu" if it does not involve the device; ")" when it ends.
std::vector<std::string> events;

bool is_on_device(const c10::IValue& value) {
  if (value.isList()) {
    const auto items = value.toListRef();
    return std::any_of(items.begin(), items.end(), is_on_device);
  }
  if (value.isTensor()) {
    return value.toTensor().defined() && value.toTensor().is_privateuseone();
  }
  return value.isDevice() && value.toDevice().is_privateuseone();
}

std::unique_ptr<at::ObserverContext> on_start(const at::RecordFunction& call) {
  const std::string overload = call.overload_name();
  const bool on_device = std::any_of(call.inputs().begin(), call.inputs().end(), is_on_device);
  events.push_back(on_device ? call.name() + (overload.empty() ? "" : "." + overload) : "cpu");
  return nullptr;
}

void on_end(const at::RecordFunction&, at::ObserverContext*) {
  events.emplace_back(")");
}

void start_tracing() {
  at::addThreadLocalCallback(
      at::RecordFunctionCallback(on_start, on_end).needsInputs(true).scopes({at::RecordScope::FUNCTION}));
}

std::vector<std::string> take_events() {
  return std::exchange(events, {});
}

void run_on_cpu(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  at::native::cpu_fallback(op, stack);
}

TORCH_LIBRARY(host_device, m) {
  m.def("start_tracing", &start_tracing);
  m.def("take_events", &take_events);
}

TORCH_LIBRARY_IMPL(_, PrivateUse1, m) {
  m.fallback(torch::CppFunction::makeFromBoxedFunction<&run_on_cpu>());
}

} // namespace
